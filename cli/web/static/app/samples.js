// A hand to try for each core game, by its title. Each has one fault.

export const SAMPLES = {
  "Limit hold'em": `game: holdem
betting: limit 4/8
blinds: 2/4
seat 1: Ana 200; seat 2: Ben 200; seat 3: Chen 8
button: 3
Ana posts small blind 2; Ben posts big blind 4
Chen raises to 8 all-in; Ana calls 6; Ben calls 4
board Qh 9s 4d
Ana bets 4; Ben calls 4
board 5c
Ana bets 8; Ben calls 8
board 3h
Ana checks; Ben checks
Ana shows Kh Kc; Ben shows Qs Js; Chen shows As Ad
Chen wins 48
`,
  "Short deck": `game: short-deck
betting: no-limit
ante: 1
button-blind: 1
seat 1: Ana 100; seat 2: Ben 100; seat 3: Chen 100
button: 3
everyone antes 1; Chen posts button blind 1
Ana raises to 5; Ben calls 5; Chen folds
board Kh 9h 9c
Ana bets 10; Ben calls 10
board 7h
Ana checks; Ben checks
board Qd
Ana bets 20; Ben calls 20
Ana shows Ks Kd; Ben shows Ah Jh
Ana wins 74
`,
  "Five-card stud (梭哈)": `game: 梭哈
betting: no-limit
ante: 10
min-bet: 10
maximum: 500
seat 1: 小陈 1000; seat 2: 小林 1000
everyone antes 10
deal 小陈 Ks up 9d; deal 小林 Kh up 9c
小林 bets 20; 小陈 calls 20
deal 小陈 up Kd; deal 小林 up Kc
小林 bets 50; 小陈 calls 50
deal 小陈 up Jh; deal 小林 up Js
小林 checks; 小陈 checks
deal 小陈 up 8c; deal 小林 up 8d
小林 checks; 小陈 checks
小林 shows Kh; 小陈 shows Ks
小陈 wins 80; 小林 wins 80
`,
  "3 Card Hold'em": `game: three-card-holdem
seat 1: Ana 200
Ana wagers 10 on ante
deal Ana As Jd; deal house ?? ??; board Jh
Ana wagers 10 on raise
board 8s
Ana wagers 10 on raise
board 6d; house shows 4c 4d; Ana shows As Jd
Ana loses ante; Ana loses raise
`,
};
