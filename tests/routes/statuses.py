"""Who gets through each route, as a GM, the owner, another player, an outsider and a stranger.

"In" is any answer but a refusal of access: the route may still find the request incomplete.
Here the owner has a character, a waiting cast, a pending request and an approved spell of their own.
"""

from characters.engine.systems import all_systems

IN = "in"
PUBLIC = (IN, IN, IN, IN, IN)
ACCOUNT = (IN, IN, IN, IN, 401)
HOST = (403, 403, 403, 403, 401)
MEMBER = (IN, IN, IN, 404, 401)
OWNER = (IN, IN, 403, 404, 401)
GM = (IN, 403, 403, 404, 401)
OWN_TOKEN = (404, IN, 404, 404, 401)

PLAYERS_ACTIONS = """
    sorcery/buy-level sorcery/learn sorcery/buy-metamagic sorcery/buy-gimmick sorcery/cast sorcery/end-turn
    sorcery/rest sorcery/damage sorcery/heal sorcery/use-gimmick sorcery/stop-concentrating sorcery/leave-range
    sorcery/use-effect sorcery/dismiss-effect
    cosmos/cast cosmos/learn cosmos/study cosmos/ready cosmos/forget cosmos/rest cosmos/damage cosmos/heal
    cosmos/save cosmos/skill cosmos/shelter cosmos/dismiss cosmos/ritual cosmos/awaken cosmos/improvise
    cosmos/drop-note cosmos/raise-magic cosmos/ask-downtime cosmos/found-school cosmos/train
    cosmos/study-skill
    bridge/check bridge/cast bridge/damage bridge/heal bridge/rest
"""
GMS_ACTIONS = """
    sorcery/refund sorcery/edit-effect cosmos/adjust cosmos/adjust-spell cosmos/adjust-effect bridge/set-piles
"""
ODDS = """
    sorcery/cast cosmos/cast cosmos/study cosmos/save cosmos/skill cosmos/ritual cosmos/awaken cosmos/improvise
    cosmos/train bridge/check bridge/cast
"""
GMS_TABLE_ACTIONS = """
    sorcery/end-scene sorcery/award-gp sorcery/refill sorcery/apply-hits cosmos/advance cosmos/grant-downtime
    cosmos/name-timeline cosmos/branch-timeline cosmos/join-timelines cosmos/move-in-time
    cosmos/explosion bridge/rest-decks
"""

# A page has one row for GET and POST alike, unless it is listed with its method after it.
PAGES = {
    PUBLIC: """
        /healthz /manifest.webmanifest /sign-up /login /logout /join/* /first-account/* /reset/* /sign-in/*
        /tv/* /tv/*/pulse /tv/*/portraits/*.jpg
    """,
    ACCOUNT: "/ /account /account/tokens /campaigns/new /campaigns/import",
    OWN_TOKEN: "/account/tokens/*/revoke",
    HOST: "/host /host/sign-up /host/accounts/*/reset-link /host/backup",
    MEMBER: """
        /campaigns/* /campaigns/*/mine /campaigns/*/queue /campaigns/*/log /campaigns/*/pulse /campaigns/*/roll
        /campaigns/*/people /campaigns/*/rules /campaigns/*/characters/new /campaigns/*/characters/from-paper
        /campaigns/*/archived /campaigns/*/search /campaigns/*/keys
        /campaigns/*/real-dice /campaigns/*/characters/start /campaigns/*/characters/guide/* /campaigns/*/ready-made/*
        /campaigns/*/characters/import /campaigns/*/do/cosmos/matrix
        /campaigns/*/spells /campaigns/*/spells/*/new /campaigns/*/spells/*/print /campaigns/*/spells/*/preview
        /campaigns/*/spells/*/appraisal /campaigns/*/spells/*/try /spells/*/appraisal /spells/*/try
        /campaigns/*/lists/*/spells.* /campaigns/*/lists/*/template.*
        /campaigns/*/downtime /downtimes/*
        /campaigns/*/nights /nights/* /nights/*/recap.pdf /characters/*/pocket.pdf
        /campaigns/*/notes /campaigns/*/notes/new /notes/* /notes/*/edit /notes/*/restore /notes/*/note.pdf
        /campaigns/*/schools /campaigns/*/schools/* /campaigns/*/schools/*/print /campaigns/*/schools/*/book.pdf
        /campaigns/*/timelines /campaigns/*/pantheon /campaigns/*/bridge/hand /campaigns/*/calls /calls/*
        /campaigns/*/print /campaigns/*/party.pdf /campaigns/*/blank-sheet.pdf /campaigns/*/spells.pdf
        /campaigns/*/blank-form.pdf /campaigns/*/blank-form.txt /campaigns/*/reference.pdf
        /characters/* /characters/*/tab/* /characters/*/sorcery/spells /characters/*/sorcery/ledger
        /characters/*/portrait.jpg
        /characters/*/print /characters/*/sheet.pdf /characters/*/spellbook.pdf /characters/*/cards.pdf
        /spells/* /spells/*/print /spells/*/form.pdf /spells/*/form.txt /events/*
    """,
    OWNER: """
        /characters/*/bridge/spells /characters/*/cosmos/best-way /notes/*/remove
        /characters/*/plan /characters/*/plan/spells/* /characters/*/plan/level /characters/*/plan/metamagic
        /characters/*/plan/gimmick /characters/*/plan/remove /characters/*/plan/send /characters/*/plan/take-back
        /characters/*/cast-again /characters/*/ask-again /characters/*/correct
        /characters/*/portrait /characters/*/portrait/remove
        /characters/*/combat /characters/*/use-roll /characters/*/add-condition /characters/*/remove-condition
        /characters/*/end-spell
        /characters/*/ask /characters/*/edit /characters/*/numbers /characters/*/edit/* /characters/*/archive
        /characters/*/duplicate /characters/*/character.json /campaigns/*/people/*/remove
        /events/*/answer /events/*/undo /requests/*/withdraw /requests/*/read /spells/*/edit /spells/*/submit
        /characters/*/downtime /characters/*/downtime/add/* /characters/*/downtime/change
        /fights/*/next /calls/*/roll/*
    """,
    GM: """
        /campaigns/*/screen /campaigns/*/options /campaigns/*/queue:POST /campaigns/*/export /campaigns/*/campaign.json
        /campaigns/*/downtime/open /downtimes/*/change /downtimes/*/resolve /downtimes/*/cancel
        /campaigns/*/nights/start /campaigns/*/nights/end /nights/*/edit
        /campaigns/*/discord /campaigns/*/discord/disconnect
        /campaigns/*/calls/new /calls/*/overrule/* /calls/*/roll-rest /calls/*/close
        /campaigns/*/table-view /campaigns/*/table-view/new /campaigns/*/table-view/revoke /campaigns/*/table-view/show
        /campaigns/*/invites /campaigns/*/invites/*/revoke /campaigns/*/people/*/role
        /campaigns/*/spells/*/update-starting /campaigns/*/spells/*/change /campaigns/*/spells/*/pack
        /campaigns/*/spells/*/add-house /campaigns/*/spells/*/remove-house /campaigns/*/lists/*/import
        /campaigns/*/pack /campaigns/*/packs/import /campaigns/*/copy
        /campaigns/*/schools/new /campaigns/*/schools/*/edit /campaigns/*/schools/*/remove
        /campaigns/*/bridge/deities/* /campaigns/*/bridge/temples/* /campaigns/*/bridge/vocabulary
        /campaigns/*/fights /campaigns/*/fights/new /fights/* /fights/*/start /fights/*/reveal /fights/*/rename
        /fights/*/end /fights/*/reset /fights/*/remove /fights/*/fighters /fights/*/fighters/*
        /fights/*/fighters/*/condition /fights/*/attack /characters/*/health
        /campaigns/*/bestiary /characters/*/presence
        /characters/*/hand-over /events/*/cancel /events/*/undo-back /events/*/save-spell /requests/*
        /requests/*/appraisal
        /spells/*/remove /spells/*/restore /campaigns/*/apply-blows /campaigns/*/characters/new-npc
        /characters/*/put-spell
        /notes/*/pin /characters/*/offer /characters/*/seen /characters/*/export
    """,
}

API = {
    ACCOUNT: """
        GET /account, POST /account/password, GET /account/tokens, POST /account/tokens, GET /campaigns,
        POST /campaigns, POST /campaigns/import, POST /invites/*/accept
    """,
    OWN_TOKEN: "DELETE /account/tokens/*",
    HOST: "GET /host, PATCH /host, GET /host/accounts, POST /host/accounts/*/reset-link, GET /host/backup",
    MEMBER: """
        GET /campaigns/*, GET /campaigns/*/members, GET /campaigns/*/events, GET /campaigns/*/requests,
        POST /campaigns/*/roll, POST /campaigns/*/matrix, POST /campaigns/*/matrix/odds,
        GET /campaigns/*/characters, POST /campaigns/*/characters, POST /campaigns/*/veterans,
        POST /campaigns/*/characters/import,
        GET /campaigns/*/ready-made, POST /campaigns/*/ready-made/*,
        GET /campaigns/*/spells, POST /campaigns/*/spells, POST /campaigns/*/spells/read,
        GET /campaigns/*/spells/export.csv, GET /campaigns/*/spells/export.xlsx,
        GET /campaigns/*/spells/template.csv, GET /campaigns/*/spells/template.xlsx,
        GET /campaigns/*/party.pdf, GET /campaigns/*/blank-sheet.pdf, GET /campaigns/*/spells.pdf,
        GET /campaigns/*/blank-form.pdf, GET /campaigns/*/blank-form.txt, GET /campaigns/*/reference.pdf,
        GET /campaigns/*/timelines,
        GET /campaigns/*/schools, GET /campaigns/*/schools/*, GET /campaigns/*/schools/*/book.pdf,
        GET /campaigns/*/bridge/deities, GET /campaigns/*/bridge/temples,
        GET /campaigns/*/bridge/vocabulary,
        GET /campaigns/*/downtimes, GET /downtimes/*,
        GET /campaigns/*/nights, GET /nights/*, GET /nights/*/recap.pdf, GET /characters/*/pocket.pdf,
        GET /campaigns/*/notes, POST /campaigns/*/notes, GET /notes/*, PATCH /notes/*, POST /notes/*/restore,
        GET /notes/*/note.pdf, GET /campaigns/*/search,
        GET /characters/*, GET /characters/*/sheet.pdf, GET /characters/*/spellbook.pdf,
        GET /campaigns/*/fights, GET /fights/*, GET /campaigns/*/calls, GET /calls/*,
        POST /spells/*/appraise, POST /spells/*/try,
        GET /characters/*/cards.pdf, GET /characters/*/sorcery/spells, GET /characters/*/portrait,
        GET /spells/*, GET /spells/*/form.pdf, GET /spells/*/form.txt, GET /events/*, GET /requests/*
    """,
    OWNER: """
        POST /characters/*/plan, POST /characters/*/plan/submit, POST /characters/*/sorcery/cheapest,
        GET /characters/*/plan/saved, POST /characters/*/plan/saved, DELETE /characters/*/plan/saved,
        DELETE /campaigns/*/members/*, PATCH /characters/*, POST /characters/*/duplicate, DELETE /notes/*,
        POST /characters/*/cast-again, POST /characters/*/ask-again,
        POST /characters/*/use-roll, POST /characters/*/add-condition, POST /characters/*/remove-condition,
        POST /characters/*/end-spell,
        POST /characters/*/cosmos/advise,
        POST /characters/*/portrait, DELETE /characters/*/portrait,
        GET /characters/*/export, POST /characters/*/requests, PATCH /spells/*, POST /spells/*/submit,
        GET /characters/*/downtime, POST /characters/*/downtime,
        POST /fights/*/next, POST /calls/*/roll,
        POST /events/*/answer, POST /events/*/undo, POST /requests/*/withdraw, POST /requests/*/read
    """,
    GM: """
        PATCH /campaigns/*, GET /campaigns/*/export, PATCH /campaigns/*/members/*,
        GET /campaigns/*/discord, POST /campaigns/*/discord, DELETE /campaigns/*/discord,
        POST /campaigns/*/calls, POST /calls/*/roll-rest, POST /calls/*/close,
        GET /campaigns/*/table-view, POST /campaigns/*/table-view, PATCH /campaigns/*/table-view,
        DELETE /campaigns/*/table-view,
        GET /campaigns/*/invites, POST /campaigns/*/invites, DELETE /campaigns/*/invites/*,
        POST /campaigns/*/pack, POST /campaigns/*/packs/import, POST /campaigns/*/copy,
        POST /campaigns/*/spells/import, POST /campaigns/*/spells/remove-house, DELETE /spells/*,
        POST /campaigns/*/spells/add-house, POST /campaigns/*/spells/change, POST /campaigns/*/spells/update-starting,
        POST /campaigns/*/pack, POST /campaigns/*/packs/import, POST /campaigns/*/copy,
        POST /campaigns/*/downtimes, PATCH /downtimes/*, POST /downtimes/*/resolve, POST /downtimes/*/cancel,
        POST /campaigns/*/nights/start, POST /campaigns/*/nights/end, PATCH /nights/*,
        POST /campaigns/*/schools, PATCH /campaigns/*/schools/*, DELETE /campaigns/*/schools/*,
        POST /characters/*/offer, DELETE /characters/*/offer, GET /campaigns/*/newcomers, POST /characters/*/seen,
        PATCH /campaigns/*/bridge/deities/*, PATCH /campaigns/*/bridge/temples/*,
        PATCH /campaigns/*/bridge/vocabulary, POST /characters/*/hand-over,
        POST /campaigns/*/apply-blows, POST /characters/*/put-spell,
        POST /campaigns/*/fights, PATCH /fights/*, DELETE /fights/*, POST /fights/*/start, POST /fights/*/reveal,
        POST /fights/*/end, POST /fights/*/reset, POST /fights/*/fighters, PATCH /fights/*/fighters/*,
        DELETE /fights/*/fighters/*, POST /fights/*/attack,
        POST /events/*/cancel, GET /events/*/undo-back, POST /events/*/undo-back, POST /events/*/save-spell,
        POST /requests/*/approve, POST /requests/*/reject, POST /campaigns/*/requests/decide
    """,
}

EXPECTED = {name: who for who, names in PAGES.items() for name in names.split()}
EXPECTED |= {name.strip(): who for who, names in API.items() for name in names.split(",")}
for who, actions in ((OWNER, PLAYERS_ACTIONS), (GM, GMS_ACTIONS)):
    for action in actions.split():
        EXPECTED[f"/characters/*/do/{action}"] = EXPECTED[f"POST /characters/*/{action}"] = who
for action in ODDS.split():
    EXPECTED[f"POST /characters/*/{action}/odds"] = OWNER
for action in GMS_TABLE_ACTIONS.split():
    EXPECTED[f"/campaigns/*/do/{action}"] = EXPECTED[f"POST /campaigns/*/{action.split('/')[1]}"] = GM

# A game's action that isn't listed above is held to what it declares.
for game in all_systems().values():
    for action in (*game.actions, *game.campaign_actions):
        name = f"{game.name}/{action.name}"
        if action in game.actions:
            who, page, route = OWNER, f"/characters/*/do/{name}", f"POST /characters/*/{name}"
        else:
            who, page, route = MEMBER, f"/campaigns/*/do/{name}", f"POST /campaigns/*/{action.name}"
        for each in (page, route, f"{route}/odds") if action.odds else (page, route):
            EXPECTED.setdefault(each, GM if action.gm_only else who)
