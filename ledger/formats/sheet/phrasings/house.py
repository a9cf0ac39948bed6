"""How else bets against the house are put, in both languages."""

from typing import Final

TERMS: Final = {
    "spot": r"(?:the |<his> |both )?(?:ante|raises?|pair[- ]or[- ]suited|straight[- ]or[- ]up)"
    r"(?: bets?)?",
    "result": r"(?:<n> (?:on|for) )?(?:on )?<spot>(?: (?:of |for )?<n>)?",
    "zhuang": r"庄家|庄|荷官",  # The house.
}

BETS: Final = [
    (r"^<dealer> (?:qualifies|(?:does not|doesn't|did not|didn't|fails to) qualify)<chat>$", ""),
    (r"^(?:the )?(?:first|second|third|1st|2nd|3rd|next|last|final) (?:board |community )?card"
     r"(?: is)?:? ", "board "),
    (r"(?<=@ )(?:ties|tied|pushes)(?: with)? <dealer>$", "pushes"),
    (r"^<zhuang>(?:不|没有?|未)?(?:合格|够格|成牌|达标|符合资格)$", ""),
    (r"(?<=@ )(?:plays|stays in|continues|makes (?:the|a) (?:first |second )?raise(?: bet)?)"
     r"(?: for| of)?(?= <n>$|$)", "raises"),
    (r"(?<=@ )(?:bets|puts|places|plays|side bets?) (?:a |an )?(<n>) (?:on )?(<spot>)$",
     r"wagers \1 on \2"),
    (r"^<dealer> (?:takes|took|collects|sweeps|wins) (@)'s (?:bets|chips|money|wagers)$",
     r"\1 loses"),
    (r"^<dealer> (?:takes|took|collects|sweeps|wins) (@)'s ", r"\1 loses "),
    (r"^<dealer> (?:takes|took|collects|sweeps) (?:the )?ante and (?:the )?raises?$", "house wins"),
    (r"^<dealer> (?:returns|gives back) (@)'s ", r"\1 pushes "),
    (r"^(@)'s (<spot>(?: and <spot>)?) (?:is |are |both )*(wins?|paid|push(?:es)?|loses?|lost"
     r"|returned)( <n>)?$", r"\1 \3 \2\4"),
    (r"^(<spot>(?: and <spot>)?) (?:is |are |both )*(wins?|paid|push(?:es)?|loses?|lost|returned)"
     r"( <n>)?$", r"the player \2 \1\3"),
    (r"^(?:it(?:'s| is) a )?(?:push|tie|split|split the pot)$", "the player pushes"),
    (r"(?<=@ )paid |(?<=player )paid ", "wins "),
    (r"(?<=@ )returned |(?<=player )returned ", "pushes "),
    (r" (?:at )?(?:even money|1 to 1|1:1)", ""),
    (r"^((?:@|the player) (?:wins?|loses?|lost|push(?:es)?)) (?:both )?(<result>)(?:,| and|, and) "
     r"(<result>)$", r"\1 \2; \1 \3"),
    (r"\b(?:<his>|both) (ante|raise)|\b(ante|raises?) bets?\b", r"\1\2"),
    (r"(<n>) for (?=<spot>)", r"\1 on "),
    (r"^(@)的?(底注|加注)(?:退回|退还|打平|打和|平局|不输不赢)$", r"\1 pushes \2"),
    (r"^(@)的?(底注|加注)(赢|输)了?", r"\1\3\2"),
    (r"^(@)(赢|输)[了得掉]?底注[和与及,]加注$", r"\1\2底注; \1\2加注"),
    (r"^(@)的?底注[和与及,]加注都?(赢|输)了?$", r"\1\2底注; \1\2加注"),
    (r"^<zhuang>(?:赔付?|付)给?了?(@)", r"\1赢"),
    (r"^<zhuang>(?:收走|吃掉|赢走)了?(@)的?(?:底注[和与及]加注|筹码|注)$", r"\1输"),
]  # fmt: skip
