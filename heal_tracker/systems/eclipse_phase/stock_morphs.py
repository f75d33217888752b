"""The stock morphs' kinds and Durability."""

from heal_tracker.model.fields import Values

_BY_DURABILITY = {
    "biomorph": {
        25: "Neo-Avian",
        30: "Flat, Splicer, Neotenic, Sylph, Basic Pod, Pleasure Pod, Neo-Bonobo, Neo-Octopus",
        35: "Exalt, Ruster, Bouncer, Futura, Hibernoid, Menton, Worker Pod, Security Pod, Shaper, "
        "Neo-Neanderthal, Neo-Orangutan",
        40: "Olympian",
        45: "Ghost, Remade, Novacrab, Neo-Gorilla",
        50: "Fury",
    },
    "synthmorph": {
        15: "Spare",
        25: "Case, Dragonfly",
        35: "Savant",
        40: "Synth, Galatea, Steel Morph",
        45: "Slitheroid",
        50: "Swarmanoid",
        55: "Arachnoid",
        60: "Reaper",
    },
    "infomorph": {25: "Digimorph", 30: "Ikon", 35: "Operator", 40: "Agent"},
}

STOCK_MORPHS: dict[str, Values] = {
    name: {
        "kind": kind,
        "durability": durability,
        "biomods": kind == "biomorph" and name != "Flat",
        "woundless": name == "Swarmanoid",
    }
    for kind, rows in _BY_DURABILITY.items()
    for durability, names in rows.items()
    for name in names.split(", ")
}
