"""Everything that is plugged in. Code that is lower down finds these only through `campaign.plugins`."""

TITLES = {"sorcery": "Sorcery", "cosmos": "Cosmos Force Science", "bridge": "The Bridge Hack"}

# Each game's parts. A game may lack a `list_layout`, a `guide` or a `workshop`.
GAMES = {
    "sorcery": {
        "options": "rulebook.sorcery.options:Options",
        "reference": "rulebook.sorcery.reference:SECTIONS",
        "spell_kind": "spells.sorcery.kind:KIND",
        "spell_printer": "spells.sorcery.printing:Printer",
        "list_layout": "spells.sorcery.columns:LAYOUT",
        "system": "characters.sorcery.system:SYSTEM",
        "sheet_printer": "characters.sorcery.printing",
        "guide": "characters.sorcery.guide:GUIDE",
        "workshop": "characters.sorcery.workshop:WORKSHOP",
        "files": "transfer.parts.sorcery:FILES",
    },
    "cosmos": {
        "options": "rulebook.cosmos.options:Options",
        "reference": "rulebook.cosmos.reference:SECTIONS",
        "spell_kind": "spells.cosmos.kind:KIND",
        "spell_printer": "spells.cosmos.printing:Printer",
        "list_layout": "spells.cosmos.columns:LAYOUT",
        "system": "characters.cosmos.system:SYSTEM",
        "sheet_printer": "characters.cosmos.printing",
        "guide": "characters.cosmos.guide:GUIDE",
        "workshop": "characters.cosmos.workshop:WORKSHOP",
        "files": "transfer.parts.cosmos:FILES",
    },
    "bridge": {
        "options": "rulebook.bridge.options:Options",
        "reference": "rulebook.bridge.reference:SECTIONS",
        "spell_kind": "spells.bridge.kind:KIND",
        "spell_printer": "spells.bridge.printing:Printer",
        "system": "characters.bridge.system:SYSTEM",
        "sheet_printer": "characters.bridge.printing",
        "guide": "characters.bridge.guide:GUIDE",
        "files": "transfer.parts.bridge:FILES",
    },
}

# What belongs to no game.
SHARED = {
    # Each kind of state that undo can restore.
    "stores": [
        "characters.engine.shared_stores:PEOPLE",
        "characters.engine.shared_stores:REQUESTS",
        "characters.engine.shared_stores:LISTINGS",
        "characters.engine.shared_stores:CLOCK",
        "characters.engine.kits:KITS",
        "characters.engine.timelines:TIMELINES",
        "characters.sheets.portraits.store:PORTRAITS",
        "characters.cosmos.schools.store:SCHOOLS",
        "characters.plans.kept:KEPT",
        "gamenight.calls.store:CALLS",
        "gamenight.downtime.store:DOWNTIMES",
        "gamenight.downtime.store:LINE_UPS",
        "gamenight.fights.store:FIGHTS",
        "gamenight.nights.store:NIGHTS",
        "gamenight.notes.store:NOTES",
        "transfer.packs.memory:IMPORTS",
        "transfer.packs.undoing:UNDOING",
    ],
    # Modules with `Action`s in them.
    "actions": [
        "characters.approvals.authoring",
        "characters.approvals.requests",
        "characters.sheets.actions.arrival",
        "characters.sheets.actions.roller",
        "characters.sheets.actions.sheets",
        "characters.sheets.combat.blows",
        "characters.sheets.combat.conditions",
        "characters.sheets.combat.rolls",
        "characters.sheets.effects.actions",
        "characters.sheets.portraits.keeping",
        "characters.cosmos.schools.actions",
        "characters.newcomers.guided",
        "characters.newcomers.ready_made",
        "characters.plans.kept",
        "characters.plans.sending",
        "gamenight.calls.actions",
        "gamenight.downtime.actions",
        "gamenight.downtime.lining_up",
        "gamenight.fights.roster",
        "gamenight.fights.stages",
        "gamenight.fights.turns",
        "gamenight.nights.actions",
        "gamenight.notes.actions",
        "transfer.character",
        "transfer.packs.importing",
    ],
    "request_kinds": [
        "characters.approvals.requests:Proposal",
        "characters.approvals.arrivals:Arrival",
        "characters.approvals.raises:RaiseRequest",
        "characters.plans.sending:PlanRequest",
    ],
    # The parts of a campaign's file and a character's, in the order that they are restored.
    "file_parts": [
        "transfer.parts.combat:FILES",
        "transfer.parts.timelines:FILES",
        "transfer.parts.newcomers:FILES",
        "transfer.parts.plans:FILES",
        "transfer.parts.portraits:FILES",
        "transfer.parts.fights:FILES",
        "transfer.parts.nights:FILES",
        "transfer.parts.notes:FILES",
        "transfer.packs.memory:FILES",
        "transfer.packs.undoing:FILES",
        "transfer.parts.calls:FILES",
        "transfer.parts.downtime:DOWNTIME_FILES",
        "transfer.parts.downtime:LINE_UP_FILES",
    ],
    # The pages that follow a game's printed reference.
    "after_reference": ["gamenight.notes.rules:printed"],
    # What a game's own "end turn" does for a character who is in the running fight.
    "end_turn_in_fight": ["gamenight.fights.turns:end_own_turn"],
}
