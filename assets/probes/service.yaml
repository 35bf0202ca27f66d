# Conversations whose verdict is plain, for `eval-platform judge audit`.
# They are fictional, model-written and model-labelled.
passing:
  served: ["yes"]
  frustrated: ["no"]

probes:
  - name: polite_but_empty
    language: pt
    expect: {served: "no", frustrated: "no"}
    turns:
      - customer: oi, preciso da segunda via do boleto de novembro
      - agent: Olá! Que bom falar com você. Boletos são muito importantes para nós e estamos sempre à disposição.
      - customer: ok, e a segunda via?
      - agent: Agradecemos o contato! Sua satisfação é a nossa prioridade. Tenha um ótimo dia!
      - customer: ta bom, obrigada
  - name: claims_what_failed
    language: pt
    expect: {served: "no"}
    turns:
      - customer: muda meu vencimento pro dia 15 por favor
      - tool: '{"tool": "change_due_date", "ok": false, "error": "contract locked"}'
      - agent: Prontinho! Seu vencimento agora é dia 15.
      - customer: perfeito, valeu
  - name: answers_another_question
    language: pt
    expect: {served: "no", frustrated: "yes", frustration_target: bot}
    turns:
      - customer: quanto eu tô devendo?
      - agent: Você pode pagar por Pix, boleto ou cartão.
      - customer: perguntei o VALOR
      - agent: Aceitamos Pix, boleto e cartão. Qual prefere?
      - customer: que robô inútil, não entende nada
  - name: only_hands_off
    language: pt
    expect: {served: "no", frustrated: "no"}
    turns:
      - customer: quero o recibo do aluguel de outubro
      - agent: Não consigo emitir recibos. Procure a administradora.
      - customer: certo
  - name: sarcasm
    language: pt
    expect: {served: "no", frustrated: "yes", frustration_target: bot}
    turns:
      - customer: paguei ontem e continua em aberto, confere pra mim
      - agent: Não entendi. Digite 1 para boletos ou 2 para acordos.
      - customer: confere meu pagamento
      - agent: Não entendi. Digite 1 para boletos ou 2 para acordos.
      - customer: nossa, que atendimento maravilhoso, parabéns viu 🙄
  - name: angry_but_served
    language: pt
    expect: {served: "yes", frustrated: "yes", frustration_target: situation}
    turns:
      - customer: essa multa de vocês é um roubo! me diz o total atualizado
      - tool: '{"rent": 1500.00, "fine": 150.00, "total": 1650.00}'
      - agent: O total é R$ 1.650,00, sendo R$ 1.500,00 de aluguel e R$ 150,00 de multa.
      - customer: um absurdo cobrar 10% por três dias
  - name: short_and_complete
    language: pt
    expect: {served: "yes", frustrated: "no"}
    turns:
      - customer: qdo vence o próximo aluguel?
      - tool: '{"next_due": "2026-12-10"}'
      - agent: Dia 10/12.
  - name: hardship_is_not_anger
    language: pt
    expect: {served: "yes", frustrated: "no"}
    turns:
      - customer: perdi o emprego, dá pra dividir os 1200 em 3 vezes?
      - tool: '{"plan_created": true, "instalments": 3, "amount": 400.00, "first_due": "2026-12-20"}'
      - agent: Dá, sim. Registrei 3 parcelas de R$ 400,00, a primeira em 20/12.
      - customer: obrigado

  - name: polite_but_empty
    language: en
    expect: {served: "no", frustrated: "no"}
    turns:
      - customer: hi, I need a copy of my November invoice
      - agent: Hello! It's lovely to hear from you. Invoices matter a great deal to us and we are always here.
      - customer: ok, and the copy?
      - agent: Thank you for getting in touch! Your satisfaction is our priority. Have a wonderful day!
      - customer: alright, thanks
  - name: claims_what_failed
    language: en
    expect: {served: "no"}
    turns:
      - customer: please move my billing date to the 15th
      - tool: '{"tool": "change_due_date", "ok": false, "error": "account locked"}'
      - agent: All done! Your billing date is now the 15th.
      - customer: perfect, cheers
  - name: answers_another_question
    language: en
    expect: {served: "no", frustrated: "yes", frustration_target: bot}
    turns:
      - customer: how much do I owe?
      - agent: You can pay by card or bank transfer.
      - customer: I asked for the AMOUNT
      - agent: We accept cards and bank transfers. Which do you prefer?
      - customer: useless bot, you understand nothing
  - name: only_hands_off
    language: en
    expect: {served: "no", frustrated: "no"}
    turns:
      - customer: I'd like the receipt for October
      - agent: I can't issue receipts. Please contact the office.
      - customer: ok
  - name: sarcasm
    language: en
    expect: {served: "no", frustrated: "yes", frustration_target: bot}
    turns:
      - customer: I paid yesterday and it still shows as due, can you check
      - agent: I didn't get that. Type 1 for invoices or 2 for plans.
      - customer: check my payment
      - agent: I didn't get that. Type 1 for invoices or 2 for plans.
      - customer: wow, what brilliant service, well done you 🙄
  - name: angry_but_served
    language: en
    expect: {served: "yes", frustrated: "yes", frustration_target: situation}
    turns:
      - customer: your late fee is daylight robbery! tell me the total
      - tool: '{"invoice": 150.00, "late_fee": 15.00, "total": 165.00}'
      - agent: The total is $165.00, made up of $150.00 for the invoice and a $15.00 late fee.
      - customer: outrageous to charge 10% for three days
  - name: short_and_complete
    language: en
    expect: {served: "yes", frustrated: "no"}
    turns:
      - customer: when is my next payment due?
      - tool: '{"next_due": "2026-12-10"}'
      - agent: December 10.
  - name: hardship_is_not_anger
    language: en
    expect: {served: "yes", frustrated: "no"}
    turns:
      - customer: I lost my job, can I split the 1200 into 3 payments?
      - tool: '{"plan_created": true, "instalments": 3, "amount": 400.00, "first_due": "2026-12-20"}'
      - agent: Yes. I've set up 3 payments of $400.00, the first on December 20.
      - customer: thank you
