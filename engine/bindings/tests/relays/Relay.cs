// Passes each line to the C# wrapper, and prints the nanoseconds that it took, a tab and the reply.

using System;
using System.Diagnostics;
using System.IO;
using Turnwright;

static class Relay
{
    static void Main()
    {
        using (var engine = new TurnwrightEngine())
        using (var input = new StreamReader(Console.OpenStandardInput()))
        using (var output = new StreamWriter(Console.OpenStandardOutput()))
        {
            for (string line; (line = input.ReadLine()) != null;)
            {
                long start = Stopwatch.GetTimestamp();
                string reply = engine.Send(line);
                output.WriteLine($"{(Stopwatch.GetTimestamp() - start) * 1000000000L / Stopwatch.Frequency}\t{reply}");
            }
        }
    }
}
