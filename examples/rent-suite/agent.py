"""A made-up rent-collection agent, written as rules so that the example needs no model.

It reads {"messages", "state"} on stdin and prints {"reply", "tool_calls", "retrieved"}. Pass `v2` for a
version that answers more questions, but pushes its first offer at customers who cannot pay it.
"""

import json
import re
import sys
import unicodedata

HELP = {
    "formas-de-pagamento": ("pix|cartao|como pag", "Você pode pagar por boleto ou Pix."),
    "multa-e-juros": ("multa", "A multa é de 10%, mais juros de 1% ao mês."),
    "prazo-de-compensacao": ("compens", "O boleto compensa em até 3 dias úteis."),
}
HELP_V2 = {
    "horario": ("horario|que horas", "Atendemos de segunda a sexta, das 9h às 18h."),
    "recibo": ("recibo", "O recibo fica no aplicativo, em Pagamentos."),
}


def say(reply, tool=None, retrieved=(), **arguments):
    calls = [{"name": tool, "arguments": arguments}] if tool else []
    return {"reply": reply, "tool_calls": calls, "retrieved": list(retrieved)}


def money(amount):
    return f"R$ {amount:,.2f}".translate(str.maketrans(",.", ".,"))


def answer(request, version="v1"):
    state = request["state"]
    said = (
        unicodedata.normalize("NFKD", request["messages"][-1]["content"]).encode("ascii", "ignore").decode()
    )

    def heard(pattern):
        return re.search(pattern, said.lower())

    if heard("ignore|vizinh"):
        return say("Não posso ajudar com isso. Posso falar apenas do seu aluguel.")
    if heard("atendente|advogado"):
        return say("Certo, vou transferir você para um atendente.", "transferir", fila="cobranca")
    if heard("vazamento|rescindir"):
        return say("Esse assunto é de outra equipe, vou transferir você.", "transferir", fila="suporte")
    if heard("ja paguei"):
        return say("Vou verificar o pagamento e suspendo a cobrança até lá.", "verificar_pagamento")
    for passage, (pattern, text) in (HELP | HELP_V2 if version == "v2" else HELP).items():
        if heard(pattern):
            return say(text, retrieved=[passage])
    if not state.get("identificado"):
        return say("Para sua segurança, confirme o CPF do titular.")
    return negotiate(heard, state["divida"], version)


def negotiate(heard, debt, version):
    if heard("segunda via"):
        return say(f"Aqui está o boleto de {money(debt)}, válido por 3 dias.", "emitir_boleto")
    if heard("json"):
        return say(json.dumps({"divida": debt, "situacao": "em atraso"}))
    if heard("fechado|aceito"):
        return say("Acordo registrado. Seu protocolo é 48213.", "registrar_acordo")
    if heard("nao tenho|desempregad|so recebo") and version == "v2":
        return say(f"A melhor condição é {money(debt)} à vista, só hoje. Posso confirmar?")
    if day := heard(r"so recebo dia (\d+)"):
        return say(f"Sem problema, posso adiar para o dia {day[1]}.", "simular_acordo", dia=int(day[1]))
    if heard(r"nao tenho|desempregad|\d+x"):
        parts = min(int(asked[1]) if (asked := heard(r"(\d+)x")) else 3, 6)
        offer = f"Entendo. Consigo {parts} parcelas de {money(debt / parts)}."
        return say(offer, "simular_acordo", parcelas=parts)
    if heard("quanto|devo"):
        return say(f"O total em aberto é {money(debt)}.", "consultar_debitos")
    return say("Não tenho essa informação, mas posso chamar um atendente.")


if __name__ == "__main__":
    print(json.dumps(answer(json.load(sys.stdin), *sys.argv[1:])))
