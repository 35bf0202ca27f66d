# Sentences that the pipeline stores in English, matched by their shape. Any other is shown as it is.
stored.no verdict was imported for this session. Add one with {command}: nenhum veredito foi importado para esta conversa. Adicione um com {command}
stored.on the sampled labels alone, {why}: só nos rótulos sorteados, {why}
stored.only {n} of its labels were sampled; the rest are hand-picked: só {n} dos rótulos foram sorteados; os demais foram escolhidos a dedo
stored.it has {n} of the {least} labels needed: tem {n} dos {least} rótulos necessários
stored.its labels all have one answer: todos os rótulos têm a mesma resposta
stored.agreement is at least {low} and kappa is {kappa}: a concordância é de pelo menos {low} e o kappa é {kappa}
stored.agreement is {share}, under {limit}: a concordância é {share}, abaixo de {limit}
stored.kappa is {kappa}, under {limit}: o kappa é {kappa}, abaixo de {limit}
stored.agreement could be as low as {low}, under {limit}: a concordância pode ser de apenas {low}, abaixo de {limit}
stored.no session was judged: nenhuma conversa foi julgada
stored.these days have {n} of the {least} sampled labels needed: estes dias têm {n} dos {least} rótulos sorteados necessários
stored.the labels were drawn from only {share} of these sessions: os rótulos foram sorteados de apenas {share} destas conversas
stored.the days after a drift have no sampled labels: os dias após um desvio não têm rótulos sorteados
stored.the labels are spread too unevenly over these days: os rótulos estão mal distribuídos por estes dias
stored.a follow-up question cannot borrow labels from other days: uma pergunta dependente não pode usar rótulos de outros dias
stored.more than one judge read these days: mais de um juiz leu estes dias
stored.the judge is uncalibrated: o juiz não está calibrado
stored.the judge is rejected: o juiz foi reprovado
stored.there are {n} of the {least} needed since the drift of {day}: há {n} dos {least} necessários desde o desvio de {day}
stored.there are {n} of the {least} needed before the drift: há {n} dos {least} necessários antes do desvio
stored.there are {n} of the {least} needed in all: há {n} dos {least} necessários no total
'stored.{n} of {labels} sampled labels give this answer: too one-sided to correct by': '{n} de {labels} rótulos sorteados dão esta resposta: é desigual demais para corrigir'
stored.the judge's measured errors cannot account for its rate: os erros medidos do juiz não explicam a taxa dele
'stored.depends on {question}, which is unjudged: {reason}': 'depende de {question}, que está sem veredito: {reason}'
stored.waiting for the results of a message batch: aguardando os resultados de um lote de mensagens
stored.the budget is used up ({setting}): o orçamento acabou ({setting})
'stored.the provider is unavailable: {reason}': 'o provedor está indisponível: {reason}'
stored.the judge gave no verdict: o juiz não deu veredito
? stored.the embedded judge needs {n} labels of {question} to learn from, and has {has}. Label more sessions with {serve} or {imports} and run again, or set {backend}
: o juiz embutido precisa de {n} rótulos de “{question}” para aprender, e tem {has}. Rotule mais conversas com {serve} ou {imports} e execute de novo, ou defina {backend}
