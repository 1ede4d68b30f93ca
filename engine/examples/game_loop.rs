//! A whole game loop: the host commands the heroes, and the AI plays the monsters.

use turnwright::{Battle, Command, Packs, Setup, Status};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Packs::new().add_built_in("skirmish").load()?;
    let setup = Setup { seed: 7, host_teams: vec!["heroes".into()], ..Default::default() };
    let mut battle = Battle::new(&rules, &setup)?;
    loop {
        let status = battle.advance();
        for line in battle.take_events().iter().filter_map(|event| rules.narrate(event)) {
            println!("{}", line.text);
        }
        match status {
            Status::Over => return Ok(()),
            Status::Fault => eprintln!("{}", battle.faults()[0]),
            Status::Running | Status::NeedsCommand => {}
        }
        for unit in battle.pending() {
            // A game shows this menu to the player. Here the first usable skill hits its first target.
            let usable = battle.commands(&unit)?.into_iter().find(|entry| entry.barred.is_none());
            let command = match usable {
                Some(entry) if entry.needs_target => Command::skill(unit, entry.skill).on(&entry.targets[0]),
                Some(entry) => Command::skill(unit, entry.skill),
                None => Command::wait(unit),
            };
            battle.submit(&command)?;
        }
    }
}
