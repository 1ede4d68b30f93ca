// Drawing at random from the pile is the same as shuffling it first.
fn draw(unit, count) {
    let deck = unit.effect("deck");
    for _card in 0..count {
        if deck.pile.is_empty() {
            if deck.discard.is_empty() { return; }
            deck.pile = deck.discard;
            deck.discard = [];
            unit.cue("reshuffle");
        }
        let card = pick("draw", deck.pile);
        deck.pile.remove(deck.pile.index_of(card));
        deck.hand.push(card);
    }
}

fn distinct(cards) { cards.filter(|card, index| cards.index_of(card) == index) }

fn block_of(unit) { unit.effect("block")?.stacks ?? 0 }

// The damage that the foes' intents add up to, before block.
fn threat(unit) {
    let total = 0;
    for foe in unit.foes {
        let skill = foe.command?.skill;
        if skill == () || !skill_has_tag(skill, "attack") { continue; }
        let fury = foe.effect("fury")?.stacks ?? 0;
        total += (skill_param(skill, "damage") + fury) * (skill_param(skill, "hits") ?? 1);
    }
    total
}
