id: saga
version: 1.0.0
description: A JRPG chapter with levels, a shared bag, loot, rows, a dungeon and a boss, in English and French.
requires:
  standard: "*"
tables:
  units:
    columns: { Max HP: mhp, XP: xp_reward, Gold: gold_reward, "Drop %": drop_chance }
