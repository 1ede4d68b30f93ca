import { init, type Method, type Params, Turnwright, TurnwrightError } from "turnwright";
import bytes from "turnwright/turnwright.wasm";

export type Answer = { result: unknown } | { message: string; crashed: boolean };

const ready = init({ module_or_path: bytes }).then(() => new Turnwright());

self.onmessage = async ({ data }: MessageEvent<{ method: Method; params: Params<Method> }>) => {
  let answer: Answer;
  try {
    answer = { result: (await ready).call(data.method, data.params) };
  } catch (error) {
    const refused = error instanceof TurnwrightError;
    answer = { message: refused ? error.message : `The engine stopped: ${error}`, crashed: !refused };
  }
  postMessage(answer);
};
