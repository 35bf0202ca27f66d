term.role.user: Cliente
term.role.assistant: Agente
term.role.human: Atendente
term.role.tool: Resultado da ferramenta
term.role.system: Prompt de sistema
term.trust.trusted: Confiável
term.trust.provisional: Provisório
term.trust.rejected: Reprovado
term.trust.uncalibrated: Não calibrado
