"""Every module and name of a release that has since moved or been renamed, and where it is now."""

# Importing the old module gives the new one.
MODULES = {
    "campaign.access": "campaign.membership.access",
    "campaign.addresses": "campaign.web.links",
    "campaign.api.lists": "campaign.web.pagination",
    "campaign.api.shapes": "campaign.api.serializers",
    "campaign.attachments": "campaign.web.attachments",
    "campaign.bodies": "campaign.web.schemas",
    "campaign.forms": "campaign.web.forms",
    "campaign.hosting": "campaign.accounts.hosting",
    "campaign.invites": "campaign.membership.invites",
    "campaign.memory": "campaign.web.memory",
    "campaign.middleware": "campaign.web.middleware",
    "campaign.minting": "campaign.accounts.form_secrets",
    "campaign.once": "campaign.web.idempotency",
    "campaign.pages": "campaign.web.responses",
    "campaign.people": "campaign.membership.members",
    "campaign.prepared": "campaign.compat.retired",
    "campaign.signing_in": "campaign.accounts.signing_in",
    "campaign.tokens": "campaign.accounts.tokens",
    "campaign.views.entrance": "campaign.views.auth",
    "campaign.views.people": "campaign.views.members",
    "characters.action": "characters.engine.action",
    "characters.actions.requests": "characters.approvals.requests",
    "characters.addresses": "campaign.compat.retired",
    "characters.api.people": "characters.api.members",
    "characters.api.shapes": "characters.api.serializers",
    "characters.authoring": "characters.actions.authoring",
    "characters.bridge.bodies": "characters.bridge.schemas",
    "characters.bridge.pages": "characters.bridge.context",
    "characters.bridge.shapes": "characters.bridge.serializers",
    "characters.campaigns": "characters.actions.campaigns",
    "characters.cosmos.actions.table": "characters.cosmos.actions.campaign",
    "characters.cosmos.bodies": "characters.cosmos.schemas",
    "characters.cosmos.pages": "characters.cosmos.context",
    "characters.cosmos.shapes": "characters.cosmos.serializers",
    "characters.forms": "characters.engine.forms",
    "characters.journal": "characters.engine.journal",
    "characters.parts": "characters.engine.shared_stores",
    "characters.people": "characters.actions.ownership",
    "characters.play": "characters.engine.play",
    "characters.previews": "characters.engine.previews",
    "characters.queue": "characters.approvals.queue",
    "characters.secrecy": "characters.engine.secrecy",
    "characters.sorcery.actions.table": "characters.sorcery.actions.campaign",
    "characters.sorcery.bodies": "characters.sorcery.schemas",
    "characters.sorcery.pages": "characters.sorcery.context",
    "characters.sorcery.shapes": "characters.sorcery.serializers",
    "characters.stores": "characters.engine.stores",
    "characters.systems": "characters.engine.systems",
    "characters.tables": "characters.engine.sheet_rows",
    "characters.undo": "characters.engine.undo",
    "characters.views.people": "characters.views.members",
    "characters.world": "characters.engine.world",
    "spells.lists.table": "spells.lists.headings",
    "spellwright.assets": "spellwright.serving.assets",
    "spellwright.cli.people": "spellwright.cli.accounts",
    "spellwright.data": "spellwright.installation.data",
    "spellwright.environment": "spellwright.installation.environment",
    "spellwright.health": "spellwright.serving.health",
    "spellwright.locks": "spellwright.installation.locks",
    "spellwright.network": "spellwright.serving.network",
    "spellwright.schema": "spellwright.installation.migrating",
    "spellwright.server": "spellwright.serving.server",
    "spellwright.trouble": "spellwright.errors",
}


def _moved(module: str, names: str) -> dict[str, str]:
    return {name: f"{module}:{name}" for name in names.split()}


# By the module that had it, under that module's present name: each old name, and what it stands for.
NAMES = {
    "campaign.accounts": _moved(
        "campaign.accounts.users",
        "DeadLink LINK_HOURS Purpose SHORTEST_PASSWORD create_account find_link first_account_path has_host "
        "link_path owner_of reset_path set_password sign_in_path spend",
    ),
    "campaign.accounts.tokens": {"holder": "campaign.web.middleware:token_holder"},
    "campaign.options": {
        "TableOptions": "campaign.options:SharedOptions",
        "body_type": "campaign.web.option_schema:body_type",
    },
    "campaign.templatetags.ui": {
        **_moved("campaign.compat.retired", "address remembered"),
        "static": "django.templatetags.static:static",
        "truncatechars": "django.template.defaultfilters:truncatechars",
        "url": "campaign.compat.retired:address",
    },
    "campaign.views.errors": _moved("campaign.web.refusals", "NEVER_ECHOED TITLES"),
    "campaign.web.idempotency": {"Once": "campaign.web.idempotency:IdempotencyMiddleware"},
    "campaign.web.middleware": {
        **_moved("campaign.web.uploads", "FORM_OVERHEAD MB USUAL_MB route_name"),
        "FILE_MB": "campaign.compat.retired:FILE_MB",
        "Gate": "campaign.web.middleware:GateMiddleware",
    },
    "characters.bridge.actions": {"TABLE_ACTIONS": "characters.bridge.actions:CAMPAIGN_ACTIONS"},
    "characters.cosmos.actions": {"TABLE_ACTIONS": "characters.cosmos.actions:CAMPAIGN_ACTIONS"},
    "characters.engine.shared_stores": {"Asked": "characters.engine.shared_stores:RequestState"},
    "characters.engine.stores": {"Said": "characters.engine.stores:LogLine"},
    "characters.history": {
        "REFERENCES": "characters.history.serializers:REFERENCES",
        "Seen": "characters.history:VisibleEvent",
        "WORKING": "characters.history.queries:WORKING",
    },
    "characters.sorcery.actions": {"TABLE_ACTIONS": "characters.sorcery.actions:CAMPAIGN_ACTIONS"},
    "spells.entries": {"Wording": "spells.entries:SpellRevision"},
    "spellwright.errors": {"Trouble": "spellwright.errors:CommandError"},
    "spellwright.installation": _moved("spellwright.startup", "MIGRATION_LOCK load prepare"),
}

# By module: a class, the old name of one of its attributes, and the present one.
ATTRIBUTES = {
    "characters.engine.systems": [("System", "table_actions", "campaign_actions")],
    "spells.entries": [("Entry", "wording", "revision")],
}
