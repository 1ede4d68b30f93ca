// Mistakes made through the C# wrapper become exceptions, and the engine goes on.

using System;
using Turnwright;

static class Misuse
{
    static void Expect<T>(Action mistake, string part) where T : Exception
    {
        try
        {
            mistake();
        }
        catch (T error) when (error.Message.Contains(part))
        {
            return;
        }
        throw new InvalidOperationException($"expected {typeof(T).Name} with \"{part}\"");
    }

    static void Main()
    {
        var engine = new TurnwrightEngine();
        Expect<TurnwrightException>(() => engine.Call("lod"), "did you mean `load`");
        Expect<TurnwrightException>(() => engine.Call("view", "{\"battle\":\"勇者🐉\"}"), "勇者🐉");
        Expect<ArgumentNullException>(() => engine.Send(null), "");
        Expect<ArgumentException>(() => engine.Send("{\"method\":\"about\"}\0 and more"), "zero");
        if (!engine.Call("about").StartsWith("{\"version\":", StringComparison.Ordinal))
        {
            throw new InvalidOperationException("`about` gave no result");
        }
        engine.Dispose();
        engine.Dispose();
        Expect<ObjectDisposedException>(() => engine.Call("about"), "");
    }
}
