"""Discord's objects, with the fields that discord.py reads."""

APPLICATION = 900000000000000001
EVERYTHING = str(2**51 - 1)
JOINED = "2024-01-01T00:00:00+00:00"


def user(number, name, bot=False):
    return {"id": str(number), "username": name, "global_name": None, "discriminator": "0", "avatar": None, "bot": bot}


BOT = user(APPLICATION, "Croupier", bot=True)


def application():
    blank = {"description": "", "icon": None, "bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
    return {"id": str(APPLICATION), "name": "Croupier", "owner": BOT, "flags": 0, **blank}


def member(person):
    return {"user": person, "roles": [], "joined_at": JOINED, "flags": 0, "permissions": EVERYTHING}


def channel(place):
    common = {"id": str(place.id), "guild_id": str(place.guild), "name": place.name}
    common["last_message_id"] = str(place.last_message) if place.last_message else None
    if not place.parent:
        return common | {"type": 0, "position": 0, "permission_overwrites": []}
    thread = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": JOINED}
    counts = {"message_count": 0, "member_count": 0}
    return (
        common | counts | {"type": 11, "parent_id": str(place.parent), "owner_id": BOT["id"], "thread_metadata": thread}
    )


def guild(number, places):
    everyone = {"id": str(number), "name": "@everyone", "permissions": EVERYTHING, "position": 0}
    return {
        "id": str(number),
        "name": "Club",
        "owner_id": BOT["id"],
        "unavailable": False,
        "member_count": 2,
        "roles": [everyone | {"colors": {"primary_color": 0}}],
        "members": [member(BOT)],
        "channels": [channel(place) for place in places if not place.parent],
        "threads": [channel(place) for place in places if place.parent],
    }


def message(number, place, body):
    blank = {"embeds": [], "attachments": [], "mentions": [], "mention_roles": [], "edited_timestamp": None}
    return blank | {
        "id": str(number),
        "channel_id": str(place.id),
        "author": BOT,
        "type": 0,
        "timestamp": JOINED,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
    }


def interaction(number, kind, place, person, data):
    return {
        "id": str(number),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"token-{number}",
        "version": 1,
        "data": data,
        "guild_id": str(place.guild),
        "channel_id": str(place.id),
        "channel": channel(place),
        "member": member(person),
        "app_permissions": EVERYTHING,
        "locale": "en-US",
        "guild_locale": "en-US",
        "attachment_size_limit": 10 * 2**20,
        "context": 0,
    }


def command(name, options, focused=None):
    """A dict among the options is a user, or with a `url` an attachment."""
    top, *below = name.split()
    typed, resolved = [], {"users": {}, "members": {}, "attachments": {}}
    for key, value in options.items():
        kind = {str: 3, int: 4, bool: 5}.get(type(value)) or (11 if "url" in value else 6)
        if kind == 6:
            resolved["users"][value["id"]], resolved["members"][value["id"]] = value, member(value)
        elif kind == 11:
            resolved["attachments"][value["id"]] = value
        typed.append(
            {"name": key, "type": kind, "value": value["id"] if kind > 5 else value, "focused": key == focused}
        )
    nested = [{"name": below[0], "type": 1, "options": typed}] if below else typed
    return {"id": "1", "name": top, "type": 1, "options": nested, "resolved": resolved}
