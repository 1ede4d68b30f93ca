// What build.js supplies.
declare const WORKER_SOURCE: string;

declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
