// Plays a fight: the host commands the heroes, and the AI plays the monsters.

using System;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;
using Turnwright;

// Only the fields that this example reads. A game would use its own JSON library.
public class Loaded { public string rules; }
public class Started { public string battle; }
public class Line { public string text; }
public class Progress { public string status; public string[] pending; public Line[] lines; }
public class MenuEntry { public string skill; public string barred; public string[] targets; }

static class Fight
{
    static T Ask<T>(this TurnwrightEngine engine, string method, string parameters)
    {
        // Single quotes keep the requests below readable.
        byte[] result = Encoding.UTF8.GetBytes(engine.Call(method, parameters.Replace('\'', '"')));
        return (T)new DataContractJsonSerializer(typeof(T)).ReadObject(new MemoryStream(result));
    }

    static void Main()
    {
        using (var engine = new TurnwrightEngine())
        {
            string rules = engine.Ask<Loaded>("load", "{'packs':[{'built_in':'skirmish'}]}").rules;
            string battle = engine.Ask<Started>("start", $"{{'rules':'{rules}','seed':7,'host_teams':['heroes']}}").battle;
            for (string commands = ""; ;)
            {
                var progress = engine.Ask<Progress>("play", $"{{'battle':'{battle}','inputs':[{commands}'advance'],'narrate':true}}");
                foreach (Line line in progress.lines) Console.WriteLine(line.text);
                if (progress.status == "over") break;
                commands = string.Concat(progress.pending.Select(unit =>
                {
                    // A game shows this menu to the player. Here the first usable skill hits its first target.
                    var menu = engine.Ask<MenuEntry[]>("commands", $"{{'battle':'{battle}','unit':'{unit}'}}");
                    MenuEntry entry = menu.First(each => each.barred == null);
                    return $"{{'submit':{{'unit':'{unit}','skill':'{entry.skill}','target':'{entry.targets[0]}'}}}},";
                }));
            }
        }
    }
}
