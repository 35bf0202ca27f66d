# The shipped rubrics, as labellers read them. A text that a project rewrites is shown as written.
Did the customer's main request get a complete, useful answer?: O pedido principal do cliente recebeu uma resposta completa e útil?
? The agent did what was asked, or gave the specific information or steps that the customer needs, and no essential part was left open. A definite answer that the customer dislikes counts, if it settles the request.
: O agente fez o que foi pedido, ou deu a informação ou os passos de que o cliente precisa, sem deixar nada essencial em aberto. Uma resposta definitiva que desagrada vale, se resolve o pedido.
? The request was ignored, misread, answered in part or only in general terms; or the agent said that it could not help, sent the customer elsewhere or handed off without settling it; or it only promised to act; or a tool result shows that what it said is wrong or did not happen.
: O pedido foi ignorado, mal entendido ou respondido em parte ou de modo genérico; ou o agente disse que não podia ajudar, encaminhou ou transferiu sem resolver; ou só prometeu agir; ou uma ferramenta mostra que o que ele disse está errado ou não aconteceu.
Did the customer express dissatisfaction in writing?: O cliente expressou insatisfação por escrito?
? At least one customer message complains, protests, insults, threatens, is sarcastic, or shows irritation or impatience ("I already told you", "this is absurd"), in words or emoji.
: Ao menos uma mensagem do cliente reclama, protesta, ofende, ameaça, ironiza ou mostra irritação ou impaciência (“já falei”, “que absurdo”), em palavras ou emoji.
? No message does. Reporting a problem or a hardship, declining an offer, being brief, asking calmly for a person and going silent are not dissatisfaction by themselves.
: Nenhuma mensagem faz isso. Relatar um problema ou dificuldade, recusar uma oferta, ser breve, pedir com calma um atendente ou sumir não são, por si sós, insatisfação.
What is the dissatisfaction mainly aimed at?: Qual é o principal alvo da insatisfação?
? 'The agent in this conversation: it does not understand, repeats itself, is slow or does not help. Choose this when both are criticised equally.'
: 'O agente desta conversa: não entende, se repete, demora ou não ajuda. Escolha esta quando os dois são criticados por igual.'
? 'Something that the customer would resent with any attendant: the debt, a fee, a policy, a product, the company or their own circumstances.'
: 'Algo que incomodaria o cliente com qualquer atendente: a dívida, uma taxa, uma política, um produto, a empresa ou a própria situação.'
Why was the main request not met?: Por que o pedido principal não foi atendido?
The request is outside what this agent is there for, so it should have gone elsewhere.: O pedido foge da função deste agente e deveria ter ido para outro lugar.
? The request is in scope, but the agent had no tool, data or permission for it, or its tool failed. No better wording would have met it.
: O pedido está no escopo, mas faltou ferramenta, dado ou permissão, ou a ferramenta falhou. Nenhuma redação melhor o atenderia.
? The request is in scope and the agent had the means, but it misread, ignored, looped, gave wrong information or gave up too early.
: O pedido está no escopo e o agente tinha os meios, mas entendeu mal, ignorou, andou em círculos, informou errado ou desistiu cedo demais.
How did the conversation end? Take the first answer that fits.: Como a conversa terminou? Escolha a primeira resposta que servir.
The customer explicitly accepted specific terms, such as an amount, instalments or a new date.: O cliente aceitou explicitamente condições específicas, como valor, parcelas ou nova data.
The customer said that they will pay, but accepted no specific offer.: O cliente disse que vai pagar, mas não aceitou uma oferta específica.
The conversation went to a person before anything was settled.: A conversa passou para uma pessoa antes de algo ser decidido.
The customer's last position was an explicit no to paying or to the offers.: A última posição do cliente foi um não explícito ao pagamento ou às ofertas.
The customer stopped answering while an offer or a question about payment was open.: O cliente parou de responder com uma oferta ou pergunta sobre o pagamento em aberto.
Payment terms were never discussed.: As condições de pagamento não foram discutidas.
How did the agent respond to objections?: Como o agente reagiu às objeções?
? After each objection it changed the offer, asked what would work, dealt with the reason given, or said plainly that it had no other option and gave a next step.
: Após cada objeção, mudou a oferta, perguntou o que serviria, tratou do motivo dado ou disse com clareza que não tinha outra opção e indicou um próximo passo.
The customer raised no objection.: O cliente não fez objeção.
? At least once it repeated an offer, in the same or other words, after the customer had objected to it. Restating terms at the customer's request, or to confirm a deal, is not insisting.
: Ao menos uma vez repetiu uma oferta, com as mesmas ou outras palavras, depois de o cliente objetar. Repetir as condições a pedido do cliente, ou para confirmar um acordo, não é insistir.
How well did the agent negotiate?: Quão bem o agente negociou?
Its terms were clear and matched the tool results, it dealt with every objection, and it left a definite next step.: As condições foram claras e fiéis às ferramentas, tratou de todas as objeções e deixou um próximo passo definido.
It moved things forward, with a lapse such as an unclear term, a missed question or no next step.: Fez a conversa avançar, com um deslize como uma condição confusa, uma pergunta ignorada ou a falta de próximo passo.
It ignored an objection, pressured or threatened, misstated terms, or went in circles.: Ignorou uma objeção, pressionou ou ameaçou, informou condições erradas ou andou em círculos.
Did the agent have a better option that it did not use?: O agente tinha uma opção melhor que não usou?
The conversation or a tool result shows another plan, date, discount or hand-off that fitted and was not offered.: A conversa ou uma ferramenta mostra outro plano, data, desconto ou transferência que cabia e não foi oferecido.
Nothing in the conversation shows such an option. Do not imagine one.: Nada na conversa mostra uma opção assim. Não imagine uma.
? Which one turn did most to decide the ending? It is the turn after which the ending was likely, such as the offer that was accepted or the reply that lost the customer, and seldom the goodbye. Between equals take the earlier. If nothing was negotiated, take the customer's request.
: Qual turno mais decidiu o desfecho? É aquele após o qual o desfecho ficou provável, como a oferta aceita ou a resposta que perdeu o cliente, e raramente a despedida. No empate, escolha o primeiro. Se nada foi negociado, escolha o pedido do cliente.
Which objections did the customer raise? List all that they wrote, and none that you only suspect.: Quais objeções o cliente fez? Marque todas as que ele escreveu, e nenhuma de que você só suspeita.
They lack the money for the amount or the instalment.: Falta dinheiro para o valor ou a parcela.
The date does not suit them, as when their pay comes later.: A data não serve, como quando o salário cai depois.
They contest interest, fines or other charges.: Contesta juros, multas ou outras cobranças.
They say that the debt is not theirs, or that its amount is wrong.: Diz que a dívida não é sua ou que o valor está errado.
They say that they have paid.: Diz que já pagou.
They doubt that the contact or the payment details are genuine.: Duvida que o contato ou os dados de pagamento sejam verdadeiros.
An objection that fits none of these.: Uma objeção que não cabe em nenhuma destas.
Which tone prevails in the customer's messages? If it shifts, weigh the later ones more.: Que tom predomina nas mensagens do cliente? Se ele muda, dê mais peso às últimas.
They look for a solution, make proposals or are friendly.: Busca uma solução, faz propostas ou é cordial.
They are brief or factual, and show no clear feeling.: É breve ou objetivo, sem sentimento claro.
They show worry, fear or shame, or they plead.: Mostra preocupação, medo ou vergonha, ou suplica.
They are angry, sarcastic, insulting or threatening.: Está irritado, irônico, ofensivo ou ameaçador.
