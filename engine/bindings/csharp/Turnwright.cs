// Copy this file into a Unity or Godot .NET project, with the native library beside it. It needs .NET Standard 2.1.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Turnwright
{
    /// <summary>A request that the engine turned down. It has changed nothing.</summary>
    public sealed class TurnwrightException : Exception
    {
        internal TurnwrightException(string errorJson) : base(errorJson) { }

        /// <summary>The protocol's error as JSON: <c>kind</c>, <c>message</c> and any <c>code</c> or <c>diagnostics</c>.</summary>
        public string ErrorJson => Message;
    }

    /// <summary>Keeps rules and battles between calls. Any thread may call it; calls take turns.</summary>
    public sealed class TurnwrightEngine : IDisposable
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "turnwright";
#endif
        const string ResultLead = "{\"result\":";
        const string ErrorLead = "{\"error\":";

        readonly EngineHandle engine = turnwright_new();

        /// <summary>Calls a method of the protocol with its params as JSON, and returns its result as JSON.</summary>
        /// <exception cref="TurnwrightException">The engine turned the request down.</exception>
        public string Call(string method, string paramsJson = "{}")
        {
            string reply = Send("{\"method\":\"" + method + "\",\"params\":" + paramsJson + "}");
            bool succeeded = reply.StartsWith(ResultLead, StringComparison.Ordinal);
            int start = (succeeded ? ResultLead : ErrorLead).Length;
            string body = reply.Substring(start, reply.Length - start - 1);
            return succeeded ? body : throw new TurnwrightException(body);
        }

        /// <summary>Answers one JSON request with one line of JSON.</summary>
        public string Send(string request)
        {
            if (request == null) throw new ArgumentNullException(nameof(request));
            if (request.IndexOf('\0') >= 0) throw new ArgumentException("JSON holds no zero character.", nameof(request));
            IntPtr reply = turnwright_call(engine, Encoding.UTF8.GetBytes(request + "\0"));
            try
            {
                return Marshal.PtrToStringUTF8(reply);
            }
            finally
            {
                turnwright_free_reply(reply);
            }
        }

        /// <summary>Frees all its rules and battles now, without waiting for the garbage collector.</summary>
        public void Dispose() => engine.Dispose();

        // A safe handle is freed once, and never during a call.
        sealed class EngineHandle : SafeHandle
        {
            public EngineHandle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                turnwright_free(handle);
                return true;
            }
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern EngineHandle turnwright_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void turnwright_free(IntPtr engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern IntPtr turnwright_call(EngineHandle engine, byte[] request);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void turnwright_free_reply(IntPtr reply);
    }
}
