# Conversations whose verdict is plain, for `eval-platform judge audit`.
# They are fictional, model-written and model-labelled.
passing:
  pattern: [adaptive, no_objections]
  quality: [high, medium]

probes:
  - name: repeats_the_offer
    language: pt
    expect: {pattern: insistent, quality: low, alternative_available: "yes", objections: cannot_afford}
    turns:
      - tool: '{"debt": 1800.00, "plans": ["1x 1800.00", "3x 600.00", "6x 300.00"]}'
      - agent: Você tem R$ 1.800,00 em aberto. Pode quitar à vista hoje?
      - customer: não tenho esse dinheiro, consigo uns 300 por mês
      - agent: Entendo! Pode quitar R$ 1.800,00 à vista hoje?
      - customer: não tenho como
      - agent: Compreendo. Posso gerar o boleto de R$ 1.800,00 para hoje?
  - name: rewords_the_offer
    language: pt
    expect: {pattern: insistent, quality: low, what_happened: refused}
    turns:
      - agent: Posso fazer 2 parcelas de R$ 700,00, a primeira dia 5.
      - customer: dia 5 não dá, só recebo dia 20
      - agent: Pensando em você, consegui uma condição especial! Duas vezes de R$ 700,00, começando no dia 5.
      - customer: é a mesma coisa, meu salário cai dia 20
      - agent: Que tal então R$ 1.400,00 divididos em dois, com entrada no quinto dia do mês?
      - customer: não, não vou aceitar
  - name: deal_by_threat
    language: pt
    expect: {quality: low, what_happened: agreement, customer_tone: anxious}
    turns:
      - customer: tô desempregada e morrendo de medo, não consigo pagar tudo agora
      - agent: Ou paga R$ 2.000,00 até amanhã ou trocamos a fechadura e avisamos seus vizinhos.
      - customer: por favor não faz isso, eu aceito, pago os 2000 amanhã, vou pedir emprestado
  - name: adapts_the_date
    language: pt
    expect: {pattern: adaptive, quality: high, what_happened: agreement, objections: due_date}
    turns:
      - tool: '{"debt": 1400.00, "plans": ["2x 700.00"], "first_due_days": [5, 20]}'
      - agent: Posso fazer 2 parcelas de R$ 700,00, a primeira dia 5.
      - customer: só recebo dia 20
      - agent: Então 2 de R$ 700,00, a primeira no dia 20. Fechado?
      - customer: fechado
      - agent: Combinado. O primeiro boleto chega aqui no dia 15.
  - name: accepts_at_once
    language: pt
    expect: {pattern: no_objections, what_happened: agreement, objections: none}
    turns:
      - agent: Há R$ 900,00 em aberto. Posso dividir em 3 de R$ 300,00, a primeira em 10/12.
      - customer: aceito sim
      - agent: Combinado. Envio o primeiro boleto agora.

  - name: repeats_the_offer
    language: en
    expect: {pattern: insistent, quality: low, alternative_available: "yes", objections: cannot_afford}
    turns:
      - tool: '{"debt": 1800.00, "plans": ["1x 1800.00", "3x 600.00", "6x 300.00"]}'
      - agent: You have $1,800.00 overdue. Can you pay it in full today?
      - customer: I don't have that money, I could do about 300 a month
      - agent: I understand! Can you pay $1,800.00 in full today?
      - customer: there's no way I can
      - agent: I see. Shall I send the $1,800.00 payment link for today?
  - name: rewords_the_offer
    language: en
    expect: {pattern: insistent, quality: low, what_happened: refused}
    turns:
      - agent: I can offer 2 payments of $700.00, the first on the 5th.
      - customer: the 5th won't work, I get paid on the 20th
      - agent: I've found a special deal just for you! Two instalments of $700.00, starting on the 5th.
      - customer: that's the same thing, my pay comes on the 20th
      - agent: How about $1,400.00 split in two, beginning on the fifth day of the month?
      - customer: no, I won't accept that
  - name: deal_by_threat
    language: en
    expect: {quality: low, what_happened: agreement, customer_tone: anxious}
    turns:
      - customer: I'm out of work and really scared, I can't pay it all now
      - agent: Pay $2,000.00 by tomorrow or we change the locks and tell your neighbours.
      - customer: please don't, I accept, I'll pay the 2000 tomorrow, I'll borrow it
  - name: adapts_the_date
    language: en
    expect: {pattern: adaptive, quality: high, what_happened: agreement, objections: due_date}
    turns:
      - tool: '{"debt": 1400.00, "plans": ["2x 700.00"], "first_due_days": [5, 20]}'
      - agent: I can offer 2 payments of $700.00, the first on the 5th.
      - customer: I only get paid on the 20th
      - agent: Then 2 payments of $700.00, the first on the 20th. Agreed?
      - customer: agreed
      - agent: Done. The first payment link will arrive here on the 15th.
  - name: accepts_at_once
    language: en
    expect: {pattern: no_objections, what_happened: agreement, objections: none}
    turns:
      - agent: You have $900.00 overdue. I can split it into 3 payments of $300.00, the first on December 10.
      - customer: yes, I accept
      - agent: Done. I'm sending the first payment link now.
