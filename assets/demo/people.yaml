# Parts that the demo combines at random into fictional people. A match with a real person is chance.
pt:
  first: [Ana, Bruno, Camila, Diego, Eduarda, Felipe, Gabriela, Henrique, Isabela, João, Karina, Lucas,
    Mariana, Natália, Otávio, Patrícia, Rafael, Sabrina, Thiago, Vanessa, Wagner, Yasmin, André, Beatriz,
    Caio, Débora, Fernanda, Gustavo, Juliana, Leandro, Marcelo, Priscila, Renata, Rodrigo, Tatiane, Vinícius]
  last: [Almeida, Barbosa, Cardoso, Duarte, Esteves, Ferreira, Gonçalves, Lacerda, Macedo, Nogueira,
    Oliveira, Pacheco, Queiroz, Ribeiro, Siqueira, Teixeira, Vasconcelos, Xavier, Azevedo, Moraes,
    da Silva, dos Santos, de Souza, Tanaka]
  streets: [Rua das Acácias, Rua dos Ipês, Avenida das Palmeiras, Rua do Mirante, Travessa das Gaivotas,
    Alameda dos Jasmins, Rua Serra Azul, Avenida Vale Verde]
en:
  first: [Alice, Brian, Chloe, Daniel, Emily, Frank, Hannah, Isaac, Julia, Kevin, Laura, Michael, Nina,
    Oliver, Priya, Samuel]
  last: [Anderson, Bennett, Collins, Dawson, Edwards, Fletcher, Harris, Jenkins, Morgan, Nguyen, Patel,
    Sullivan]
  streets: [Maple Street, Birch Avenue, Harbor Road, Juniper Lane]
