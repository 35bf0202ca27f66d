"""What exports call the people and programs in a conversation."""

from collections.abc import Mapping

from eval_platform.files.cells import as_text
from eval_platform.files.text import name_key
from eval_platform.sessions.model import Role

_NAMES: dict[Role, str] = {
    "user": "user usuario usuaria customer client cliente contact contato visitor visitante lead enduser "
    "consumer consumidor inquilino inquilina tenant locatario locataria devedor morador paciente guest "
    "incoming inbound in entrada recebida recebido received humanmessage",
    "assistant": "assistant assistente assistentevirtual virtualassistant bot chatbot robo ai ia gpt model "
    "modelo llm agent agente agentevirtual virtualagent atendentevirtual agentbot aiagent agenteia empresa "
    "business outgoing outbound outboundapi outboundreply outboundcall out saida enviada enviado sent "
    "template aimessage captainassistant",
    "human": "human humano humana atendente atendentehumano humanagent agentehumano liveagent operator "
    "operador operadora staff analista supervisor equipe funcionario consultor attendant",
    "tool": "tool ferramenta function funcao toolresult toolmessage ipython",
    "system": "system sistema developer activity atividade systemmessage",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}


def role_of(value: object, custom: Mapping[str, Role] | None = None) -> Role | None:
    """`custom` holds the agent's own names, by `name_key`."""
    text = as_text(value)
    key = name_key(text) if len(text) < 200 else ""
    return (custom.get(key) if custom else None) or _ROLES.get(key)
