"""What all AIUI endpoints share: knowing the caller, and turning a call into a request."""

import time
from collections.abc import Mapping

from starlette.requests import HTTPConnection

from yingda.assembly.runtime import Runtime
from yingda.base.request import App, Device, DynamicEntity, Location, Request, Variables, Voice
from yingda.protocols.aiui import auth
from yingda.protocols.aiui.calls import Call, SpeechOut
from yingda.protocols.aiui.codes import AiuiError, Code
from yingda.server.aiui.hooks import Hooks
from yingda.services.store.devices import user_key
from yingda.services.store.entities import APP_SCOPE, Entities

_SPEAKER = Device()
_NO_VARIABLES = Variables()
_V1_FIELDS = ("appid", "curtime", "param", "checksum", "signtype")


def scope_key(name: str, value: str) -> str:
    """Where the store keeps the entities that one pair of `pers_param` names."""
    if name == "appid":
        return APP_SCOPE
    return user_key(value) if name in ("uid", "auth_id") else f"key:{len(name)}:{name}={value}"


def voice_of(speech: SpeechOut) -> Voice:
    return Voice(speech.vcn, speech.speed, speech.volume, speech.pitch, speech.sample_rate)


def query_of(connection: HTTPConnection) -> dict[str, str]:
    return auth.parse_query(connection.scope["query_string"].decode("latin-1"))


def revoked() -> AiuiError:
    return AiuiError(Code.ILLEGAL_ACCESS, "the app's credential has been revoked")


class Service:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.settings = runtime.settings.aiui
        self.entities = Entities(runtime.db, self._index)
        self.hooks = Hooks(runtime)

    def _index(self, entity: DynamicEntity) -> None:
        for skill in list(self.runtime.skills.values()):
            skill.index(entity)

    async def signer(self, query: Mapping[str, str], method: str, path: str) -> App:
        """The app that signed a v2 or v3 address."""
        claim = auth.SignedUrl.read(query, time.time())
        app = await self.runtime.apps.by_key(claim.api_key)
        if not claim.is_signed_with(app.secret if app else "", method, path) or app is None:
            raise AiuiError(401, "the signature does not match: check the API key, the API secret and the path")
        return app

    async def v1_signer(self, fields: Mapping[str, str], prefix: str = "") -> App:
        """The app that signed a v1 query, or with the prefix `x-` a request's headers."""
        appid, curtime, param, checksum, signtype = (fields.get(prefix + name, "") for name in _V1_FIELDS)
        if not (appid and curtime and param and checksum):
            raise AiuiError(Code.ILLEGAL_ACCESS, "illegal access|appid, curtime, param and checksum are required")
        auth.check_curtime(curtime, time.time())
        app = await self.runtime.apps.by_id(appid)
        if not auth.checksum_matches(checksum, app.key if app else "", curtime, param, signtype or "md5") or not app:
            raise AiuiError(Code.ILLEGAL_ACCESS, "illegal access|bad checksum: check the appid and the API key")
        return app

    async def current(self, app: App) -> App:
        """The app as it is now. A connection can outlive its credential."""
        now = await self.runtime.apps.by_key(app.key)
        if now is None or (now.id, now.secret) != (app.id, app.secret):
            raise revoked()
        return now

    async def request(
        self, app: App, call: Call, sid: str, chain: str, text: str = "", device: Device = _SPEAKER
    ) -> Request:
        user = user_key(call.device)
        scopes = [scope_key(*pair) for pair in call.scopes.items()]
        return Request(
            text,
            app,
            user,
            user,
            sid,
            f"aiui-{chain}",
            await self.runtime.devices.placed(device, app.id, call.device),
            call.new_session,
            prompt=call.prompt,
            tags=call.tags,
            entities=await self.entities.in_force(app.id, user, scopes),
            variables=Variables(client={"userparams": call.user_params}) if call.user_params else _NO_VARIABLES,
            location=Location(*call.position) if call.position else None,
        )
