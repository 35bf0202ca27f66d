There is nothing at this address.: Não há nada neste endereço.
Something went wrong on the server. Its log has the details.: Algo deu errado no servidor. Os detalhes estão no log.
'{change} pts': '{change} p.p.'
There is no agent named {name}.: Não existe um agente chamado {name}.
Calibration: Calibração
Label: Rotular
Overview: Visão geral
Sessions: Conversas
Skip to content: Pular para o conteúdo
Switch agent: Trocar de agente
Pages: Páginas
Monitor: Acompanhar
Check the judge: Conferir o juiz
Improve the agent: Melhorar o agente
Agents: Agentes
All agents: Todos os agentes
Language: Idioma
Theme: Tema
Follow the system: Seguir o sistema
Light: Claro
Dark: Escuro
Not found: Não encontrado
That did not work: Não deu certo
Go back: Voltar
Sign in: Entrar
This workbench is shared over a network. Ask whoever runs it for its token.: Este painel é compartilhado em rede. Peça o token a quem o administra.
That is not the token.: Esse não é o token.
Token: Token
Synthetic demo.: Demonstração sintética.
The conversations and labels are generated, and prove nothing about accuracy.: As conversas e os rótulos são gerados e não provam nada sobre a precisão.
No sessions yet: Ainda não há conversas
? Bring in this agent's conversations, then run the pipeline. It masks personal data, judges each session and fills these pages.
: Importe as conversas deste agente e execute o pipeline. Ele mascara os dados pessoais, julga cada conversa e preenche estas páginas.
