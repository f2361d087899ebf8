"""Authentication: maps a bearer token to an API key's user, or to a JWT's subject."""

from dataclasses import dataclass
from typing import Any

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from qwen_assistant.errors import NotAllowed, ProjectError, UnknownCaller, UsageError, one_line
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import JWT_SECRET_VARIABLE
from qwen_assistant.store.api_keys import KEY_PREFIX
from qwen_assistant.store.owner import GUEST, USER_ID, UserInRole

MAX_TOKEN_CHARACTERS = 8_000
_MIN_SECRET_BYTES = 32
_CLOCK_SKEW_SECONDS = 5
# The key decides the algorithm. A token's own header never does.
_ALGORITHMS: dict[type, list[str]] = {
    rsa.RSAPublicKey: ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512"],
    ec.EllipticCurvePublicKey: ["ES256", "ES384", "ES512"],
    ed25519.Ed25519PublicKey: ["EdDSA"],
}


@dataclass(frozen=True)
class Caller:
    """Who is making a request: a user in a role, who may be an administrator."""

    owner: UserInRole
    is_admin: bool = False


class Authenticator:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._jwt_key, self._algorithms = _jwt_key(project)

    @property
    def takes_jwt(self) -> bool:
        return self._jwt_key is not None

    def caller(self, token: str) -> Caller:
        """Raises UnknownCaller, or NotAllowed for a role that the project lacks."""
        if len(token) > MAX_TOKEN_CHARACTERS:
            raise UnknownCaller(f"The token is longer than the limit of {MAX_TOKEN_CHARACTERS:,} characters.")
        caller = self._by_jwt(token) if self.takes_jwt and not token.startswith(KEY_PREFIX) else self._by_key(token)
        if caller.owner.role not in self._project.settings.roles:
            raise NotAllowed(f"The project has no role '{one_line(caller.owner.role, limit=60)}'.")
        return caller

    def _by_key(self, token: str) -> Caller:
        key = self._project.storage.open().api_keys.find(token)
        if key is None:
            raise UnknownCaller("The API key is unknown or revoked.")
        return Caller(UserInRole(key.user_id, key.role), key.is_admin)

    def _by_jwt(self, token: str) -> Caller:
        settings = self._project.settings
        try:
            claims = jwt.decode(
                token,
                self._jwt_key,
                self._algorithms,
                options={"require": ["exp", "sub"]},
                audience=settings.server.jwt_audience,
                issuer=settings.server.jwt_issuer,
                leeway=_CLOCK_SKEW_SECONDS,
            )
        except jwt.DecodeError:
            raise UnknownCaller("The token is neither an API key nor a JWT with a valid signature.") from None
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise UnknownCaller(f"The JWT is refused: {one_line(error, token, limit=100)}.") from None
        user_id, role = claims["sub"], claims.get("role", settings.default_role)
        if not USER_ID.fullmatch(user_id) or user_id == GUEST or not isinstance(role, str):
            raise UnknownCaller("The JWT is refused: 'sub' must be a user id other than guest, and 'role' text.")
        return Caller(UserInRole(user_id, role), claims.get("admin") is True)


def _jwt_key(project: Project) -> tuple[Any, list[str]]:
    secret, file = project.keys.jwt, project.settings.server.jwt_public_key
    if secret and file:
        raise UsageError(f"Give either {JWT_SECRET_VARIABLE} or server.jwt_public_key, not both.")
    if secret:
        if len(secret.encode()) < _MIN_SECRET_BYTES:
            raise UsageError(f"{JWT_SECRET_VARIABLE} must be at least {_MIN_SECRET_BYTES} bytes long.")
        return secret, ["HS256", "HS384", "HS512"]
    if not file:
        return None, []
    path = project.path_of(file)
    try:
        key = load_pem_public_key(path.read_bytes())
        return key, next(algorithms for kind, algorithms in _ALGORITHMS.items() if isinstance(key, kind))
    except (OSError, ValueError, UnsupportedAlgorithm, StopIteration):
        raise ProjectError(
            f"server.jwt_public_key: {path} cannot be read as an RSA, EC or Ed25519 public key in PEM."
        ) from None
