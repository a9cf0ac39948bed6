"""How else things are put in English."""

from typing import Final

TERMS: Final = {
    "n": r"[$£€¥]?[0-9](?:[0-9.,]*[0-9])?[kp]?(?![0-9a-z])",
    "card": r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]|\?\?|\w+ of (?:spades|hearts|diamonds|clubs)",
    "cards": r"(?:the |an? )?<card>(?:,? ?(?:and )?(?:the )?<card>){0,6}",
    "names": r"@(?:(?:,? and |, ?| & |和|与|跟)@)*",
    "his": r"his|her|their",
    "he": r"he|she|they|i",
    "dealer": r"(?:the )?(?:dealer|floor(?: ?man| manager)?|house|td|director)",
    "street": r"flop|turn|river|(?:[2-7](?:nd|rd|th)|third|fourth|fifth|sixth|seventh) street",
    "pot": r"(?:the )?(?:(?:whole|entire|main|side) )?pot(?: [1-9]\b)?"
    r"|(?:the )?(?:main|side|high|low)(?: half)?",
    "allin": r"all[- ]?in|shoves|jams",
    "wager": r"\b(?:calls?|(?:re-?)?raises?|bets?|folds?|checks?|all[- ]?in|pot)\b",
    "split": r"splits?|chops?|chopped|shares?|shared|divides?|divided|ties?|tied",
    "wins": r"wins?|won|takes?|took|gets?|got|collects?|scoops?|<split>",
    "rank": r"(?:ace|king|queen|jack|ten|nine|eight|seven|sixe?|five|four|three|two|deuce)s?",
    "made": r"pairs?|trips|set|straight|flush|full house|boat|quads|wheel|nuts|kicker|low|high"
    r"|of a kind|better hand|best hand|board",
    # Free text, as far as anything that may be another statement.
    "chat": r"(?:(?! so |(?:[,.]| and| then| but| before) "
    r"(?:@|<dealer>|then|(?:the )?(?:ante|raise|pot)|[a-z]+(?:s|ed)\b|gave)).)*",
    "while": r"(?: (?:for|about|over|a|an|some|few|long|very|couple|of|while|bit|time|it|ages"
    r"|moment|minutes?|seconds?|one|two|three|[0-9]+))*",
    "hue": r"(?:red|green|black|white|blue|purple|yellow|orange|pink|gr[ae]y|brown|oversized?|big)",
    "soon": r",? (?:(?:dealt|turned|comes?|came|is dealt|was dealt|out) )*(?:(?:too )?early"
    r"|too soon|prematurely|(?:before|while|with|but) [^,]*(?:act|call|fold|check|bet|decid)[^,]*)",
}

SCENE: Final = [
    (r"^(seat ?[0-9]+ ?:[^:]*?) ?[-:=~] ?(<n>)", r"\1 \2"),
    (r"^(?:the )?(?:button|btn) (?:is )?(?:on |with |at |in )?(@|seat [0-9]+)$", r"button: \1"),
    (r"^(@) (?:is |was |has |had )?(?:on |in )?(?:the )?(?:button|btn)$", r"button: \1"),
    (r"^(@) (?:is (?:the )?dealer|deals|is dealing)$", r"dealer: \1"),
    (r"^(?:no antes?|cash game|no rake)$", ""),
    (r"^tournament$", "tournament: yes"),
    (r"^(antes?:?) (?:bb|big blind)(?: ante)? (<n>)$", r"big blind ante: \2"),
    (r"^straddle:? (@),? ?(?:for |to )?", r"\1 straddles "),
    (r"^straddle:? (<n>) (?:by|from) (@)$", r"\2 straddles \1"),
    (r"^(?:there(?:'s| is| are| was| were) )?((?:about )?<n>)(?: \w+)? (?:is |was |already )*"
     r"in (?:the (?:middle|cent[er]+)|(?=.*pot)(<pot>))(?: already)?$", r"\2 pot is \1"),
    (r"\bpot pot\b", "pot"),
    (r"^(<pot>) (?:has|had|holds|contains|totals?|stands at|comes to|is at|was at) ", r"\1 is "),
    (r"^(side pot(?: [1-9])?) (?:between|among|for) (<names>) (?:is |of )?(<n>)$",
     r"\1 is \3 between \2"),
    (r"^(<n>) (<pot>)$", r"\2 is \1"),
    (r"^(<n>) (?:rake|raked|is raked|for the rake|in rake)$", r"rake \1"),
    (r"^<dealer> (?:rakes|drops) (<n>)$", r"rake \1"),
    (r"^<dealer> takes (?:(<n>) (?:for |in |as )?(?:the )?rake|a rake of (<n>))$", r"rake \1\2"),
]  # fmt: skip

# What changes nothing in the hand.
ASIDES: Final = [
    (r"^(?:who|what|how|which|whose|whats|why|is (?:it|that|this|there)|was (?:it|that|this)"
     r"|(?:is|was|can|may|does|did|should|must) (?:@|<he>|the|we)|do (?:we|i|they))"
     r"(?![a-z])<chat>$", ""),
    (r"^(?:@ (?:should(?: have)? (?:win|won|get|got|chop|split)"
     r"|speaks up|spoke up|changes <his> mind|changed <his> mind)"
     r"|<dealer> (?:misreads?|thinks|thought|is not sure|isn't sure|miscounts|overlooks|misses)"
     r"|(?:both|each|they|everyone)(?: players?)? (?:claims?|says? <he>|thinks?|wants?))"
     r"\b<chat>$", ""),
    # The audit gives the book's own answer, whatever the dealer took the wager for.
    (r"^<dealer> (?:rules|ruled|says|said|calls|called|treats|takes|announces) (?:it|that)"
     r"(?:'s| is| was| as)? an? (?:call|raise|string bet|string raise)$", ""),
    (r"^(?:please )?(?:need a |floor )?ruling(?: please| needed)?\??$", ""),
    (r"^(?:<dealer> (?:is |was |gets )?called(?: over| to the table)?"
     r"|(?:@|<dealer>) (?:calls?|called) (?:for )?(?:the |a )?(?:floor|clock|time|ruling)"
     r"(?: on @)?)$", ""),
    (r"^(?:(?:the )?hand (?:is )?(?:over|ends)|end(?: of (?:the )?hand)?|(?:the )?cards (?:are )?"
     r"dealt|(?:<dealer> )?(?:shuffles and )?deals(?: the cards)?|play (?:stops|is stopped))$", ""),
    (r"^(?:(?:the )?action(?: is| was|'s)?(?: now| still| back)* (?:on|to|with) @"
     r"|(?:it(?:'s| is| was) )?(?:now |still )?@'s (?:turn|action)|@ (?:is )?(?:next |first )?"
     r"to act)$", ""),
    (r"^@ (?:thinks|tanks|hesitates|pauses|considers|waits|goes into the tank|is (?:high|low"
     r"|first|thinking)|acts first|has the (?:high|low) (?:card|hand|board))<while>$", ""),
    (r"^@ (?:claims?|claimed|insists|argues|believes|thinks|thought|complains|objects|protests"
     r"|disputes|disagrees|asks|asked|wants|wanted|meant|misreads?"
     r"|notices(?= (?:it|before|after|this)))\b<chat>$", ""),
    (r"^(@) (?:says|said) <he> (?:never|has not|hasn't|had not|hadn't) acted$",
     r"\1 has not acted"),
    (r"^(@) (?:says|said|announces) (?:that )?<he>(?: is| am| are|'s|'m| will|'ll)? (?=<wager>)",
     r"\1 says "),
    (r"^@ (?:says|said) (?:that )?(?:<he>|<his>|it|the|@)(?:(?!.*<wager>)|(?=.*\b(?:meant|wanted"
     r"|intended|thought|said|didn't|did not|never|should|wins|won|split|chop)\b))<chat>$", ""),
    (r"^@ (?:says|said|announces|declares|calls out) (?!.*<wager>)(?=.*\b<made>\b)<chat>$", ""),
    (r"^@ (?:is (?:eliminated|out of the tournament|knocked out|busted)|busts(?: out)?"
     r"|doubles up|plays the board|covers(?: (?:both|them|everyone|everybody|all|@))*)$", ""),
    # A player's own slip with a card is no dealing error, and leaves the play as it was.
    (r"^@(?: (?:accidentally )?(?:exposes|flashes)| accidentally (?:shows|flips|turns over)"
     r"|'s (?=<cards> (?:flips|flipped|turns|lands)))<chat>$", ""),
]  # fmt: skip

PLAY: Final = [
    (r",? ?\b(?:accidentally|mistakenly|wrongly|incorrectly|reluctantly|quickly|slowly|eventually"
     r"|simply|happily|actually|immediately|instantly|by mistake|by accident|in error|right away"
     r"|at once|(?:in the )?dark|for value|as a bluff|anyway|in one motion|after a long (?:think"
     r"|tank)|(?:at|after the|without a|with no) showdown|without showing|unopposed)\b", " "),
    (r",? (?:thinking|believing|not (?:seeing|noticing|realising|realizing|knowing))\b<chat>$", ""),
    (r"(?<=@ )(?:tank|insta|hero|crying|open|sigh)[- ](?=call|fold|shove|jam|limp)", ""),
    (r"(?<=@ )(?:tries|attempts|tried|decides?|decided|elects|chooses|agrees?|agreed) to ", ""),
    (r"(?<=@ )(?:discovers|finds|notices|reali[sz]es) (?:that )?<he> (?:has|have|had|was dealt) ",
     "has "),
    (r"^(@),? (?:in |on |from )?(?:the )?(?:button|btn|[sb]b|small blind|big blind|utg"
     r"|under the gun|cut-?off|co|hijack|seat [0-9]+),? (?=[a-z]+s\b|all)", r"\1 "),
    (r"^(?:<dealer> )?(?:pre-?flop|on the <street>)?,? ?(out of turn)[,:]? (@) (.*)", r"\2 \3 \1"),
    (r"^((?:before|while|ahead of) <names>[a-z' ]*),? (@ .+)", r"\2 out of turn"),
    (r",? (?:and )?(?:skipping|skips|jumping ahead of|passing over) <names>$", " out of turn"),
    (r"^(?:result|outcome|action|payout|ending):? (?=@|<dealer>|<pot>|<split>)", ""),
    (r"^\*+ ?([a-z ]+?) ?\*+", r"\1"),
    (r"^(@) (calls|folds|checks),? (?:and so|as) does (@)$", r"\1 \2; \3 \2"),
    (r",? (?:leaving|with|and has) <n> (?:behind|left|back)$", ""),
    (r"^only (@ calls.*)", r"\1"),
    (r"^it(?:'s| is| was| gets) (?=checked|folded)", ""),
    (r"^(?:they |it )?check(?:s|ed)?(?: it)?(?: down| through)? to (?:the river|showdown)$",
     "checked down"),
    (r"^(@ \w+) (out of turn),? (.+)", r"\1 \3 \2"),
    (r"^(.*<allin>.*?) (?:on the <street>|before the flop|pre-?flop|pre)\b", r"\1"),
    (r"^(@ .*) on (?:the )?(<street>)$", r"\2; \1"),
    # Dealing
    (r"^(?:<dealer> )?(?:burns?(?: a card| one)?(?: and|,) )?(?:(?:deals|dealt|puts|spreads|turns"
     r"|brings|lays|runs) (?:out |up |over )?)?(?:the |a )?(flop|turn|river|board)\b", r"\1"),
    (r"^(?:<dealer> )?(?:burns(?: a card| one)? and )?(?:turns|deals|puts out)(?: over| up)? "
     r"(<cards>)(?= on the| <soon>|<soon>|$)(?: on the <street>)?", r"board \1"),
    (r"^(?:flop|turn|river|board)(?: card)?(?: is| comes)?[:,]? ?(<cards>)?,?<soon>$",
     r"premature board \1"),
    (r"^(<cards>) (?:comes |falls )?on the (<street>)$", r"\2 \1"),
    (r"^<dealer> (?:flashes|exposes|exposed|flips|flipped)(?: over| up)? (?:one of )?(@)'s "
     r"(?:[a-z ]*cards?,? ?)?\(?(<cards>)?\)?(?:,? (?:on|during|while|in) [a-z ]+)?$",
     r"exposed card \1 \2"),
    (r"^<dealer> (?:flashes|exposes|exposed) (?:a card|(<cards>))(?: (?:to|dealing to) (@))?"
     r"(?:,? (?:on|during|while|in) [a-z ]+)?$", r"exposed card \2 \1"),
    (r"^(@)'s (?:[a-z ]*card,? ?)?(<cards>)?,? (?:is|was|gets) (?:exposed|flashed)"
     r"(?: (?:on|during) the deal| by the dealer)+$", r"exposed card \1 \2"),
    (r"^(?:<dealer> (?:declares|declared|calls|called|rules)|it(?:'s| is| was)) (?:it )?(?:a )?"
     r"misdeal$|^misdeal (?:is )?declared$", "misdeal"),
    (r"^<dealer> (?:forgets|forgot|fails|failed) to burn(?: a card)?$", "missed burn"),
    (r"^<dealer> burn(?:s|ed) (?:two|2)(?: cards)?$", "double burn"),
    (r"^<dealer> (?:mucks|mucked|kills|killed|sweeps|scoops up) (@)'s (?:hand|cards)$"
     r"|^<dealer> (?:rules|declares) (@)'s hand (?:is )?dead$", r"\1\2 is dead"),
    (r"^(@)'s (?:hand|cards) (?:is|are|was|were|gets?) (?:mucked|killed|swept)(?: by <dealer>)?$",
     r"\1 is dead"),
    (r"^((?:flop|turn|river) .+) (?:without a|with no) burn(?: card)?$", r"\1; missed burn"),
    (r"^(?:<dealer> )?deals? (<cards>) to (@)$", r"deal \2 \1"),
    (r"^<dealer> (?:deals|dealt) (?=@)", "deal "),
    (r"^(?:(?:door|up) ?cards?|doors|showing):? (@) (<card>)$", r"deal \1 up \2"),
    (r"(?<=@)'s (?:hole |down )?cards(?: are| were)?:?|(?<=@) hole cards:?", " has"),
    (r"^(@ (?:shows|showed|tables|turns over|has|had) <cards>) (?:in the hole|underneath)$", r"\1"),
    (r"\b(?:vs\.?|versus|against) (?=@)", ", "),
    (r"^([2-7](?:nd|rd|th))(?=[: ])(?! street)", r"\1 street"),
    (r"^(?:first|second|third|final|last|the) draw:?$", ""),
    (r"^(?:run|board|runout) ?1:|^first run(?:out)?:?", "board"),
    (r"^(?:run|runout) ?2:|^second run(?:out)?:?", "second board"),
    (r"^(turn|river)(?: is| comes)? (?:a )?(?:blank|brick|unknown)$", r"\1 ??"),
    (r"^(@) (?:has|is showing) (<cards>) showing$|^(@) is showing (<cards>)$", r"\1\3 has up \2\4"),
    (r"\bpocket (10|[2-9tjqka])'?s\b", r"\1 \1"),
    (r"(?<=@ )(?:stays|is|stood|raps) pat$", "stands pat"),
    (r"(?<=@ )(mucks|mucked|shows|tables) (?:face down|unseen|first:?|without showing)", r"\1"),
    (r"(?<=@ )(mucks|mucked|folds|folded) (?:after|because|when|on seeing) <chat>$", r"\1"),
    # Cards that are named along with an action
    (r"^(@) (?:is |was )?(<allin>(?: for <n>)?),? (?:has|holds|shows|with|holding|and has) "
     r"(?=<cards>|pocket|[2-9tjqka]{2}[so]?$)", r"\1 \2; \1 has "),
    (r"^(@) (has|holds|shows) (.+?),? (?:and )?(?:is )?(<allin>(?: for <n>)?)$",
     r"\1 \4; \1 \2 \3"),
    (r"^(@) all[- ]?in; ", r"\1 is already all-in; "),
    (r"^(@) (.*<wager>.*?),? (?:with|holding) (<cards>|pocket \w+|[tjqka][2-9tjqka][so]?)$",
     r"\1 \2; \1 has \3"),
    (r"^(@) folds (<cards>|pocket \w+)(?: face up)?$", r"\1 folds; \1 has \2"),
    # Wagers
    (r"\bfolds (?:<his> (?:hand|cards|blind|big blind|small blind)|to (?:the \w+|@(?:'s \w+)?))$"
     r"|\b(?:throws|tosses|chucks|lays) (?:(?:in|away|down) <his> (?:hand|cards)"
     r"|<his> (?:hand|cards) (?:in|away|down|in(?:to)? the muck))$", "folds"),
    (r"(?<=@ )(?:[345]-?bet|re-?|check-|limp-|over-?)(?=shoves|jams| shoves| jams)", ""),
    (r"(?<=@ )(?:gets out of the way|steps aside|releases|bails)$", "folds"),
    (r"(?<=@ )(?:makes|puts out|puts in|places) a (bet|raise)(?: of)?\b", r"\1s"),
    (r"(?<=@ )(?:makes|puts out|bets) a pot[- ]sized? (bet|raise)$", r"\1s pot"),
    (r"(?<=@ )raises (?:by |another )?<n>(?: more)?,? making it ", "raises to "),
    (r"(?<=@ )(?:pulls|takes) <his> (?:call|bet|raise|chips) back$", "takes back"),
    (r"(?<=@ )calls it off$", "calls"),
    (r"(?<=@ )(?:stabs|probes|bluffs|value bets|leads(?: out)?|fires|bets)(?: again| out)?"
     r"(?: for)? (?=<n>|half|pot|the pot)", "bets "),
    (r"(?<=@ )(?:puts on|posts|puts out|makes) (?:an? |the )?(?:live |utg |button )?(<n>)? ?"
     r"straddle(?: of| for| to)?|(?<=@ )straddles (?:on |from )?(?:the button|utg)",
     r"straddles \1"),
    (r"(?<=@ )checks (?:it )?(?:over )?to (?:@|the \w+)$", "checks"),
    (r"(?<=@ )(?:sees|calls|pays off|looks up) (?:him|her|them|the bet|@)$", "calls"),
    (r"^(?:(?:and )?(?:is |gets )?called by|calls? from) (<names>)$", r"\1 calls"),
    (r"\bmakes up (?:the|<his>) (?:small )?blind\b|\bmakes it up\b", "completes"),
    (r"(?<=@ )(?:(?:bumps|pops|kicks|jacks) it(?: up)?|comes over the top|isolates|isos)"
     r" (?:to|for) ", "raises to "),
    (r"(?<=@ )(?:bets|puts in|pushes(?: in)?|shoves|moves in|calls(?: off)?)(?: for| with)? "
     r"(?:all |the rest of )?<his> (?:whole |entire |remaining )?(?:stack|chips)$"
     r"|(?<=@ )pushes$", "is all in"),
    (r"(?<=@ )(?:bets|calls(?: off)?|shoves|pushes)(?: for| with)? <his> (?:last|remaining) ",
     "is all in for "),
    (r"(?<=@ )(?:opens|brings it in|brings in|bets) for (?:the |a )?full(?: small)? bet$",
     "completes"),
    (r"(?<=@ )(?:pays|posts|makes|puts in|has) (?:the )?bring[- ]in(?: of| for)?", "brings in"),
    (r"(?<=@ )(?:puts? (?:up|in|out)|pays|posts|places) (?:an? |the |<his> )?(<n>) (?:as (?:an? "
     r"|the |<his> )?)?ante$", r"antes \1"),
    (r"(?<=@ )(?:puts? (?:up|in|out)|pays|places) (?:an? |the |<his> )?(?=ante|small b|big b)",
     "posts "),
    (r"(?<=@ )(?:posts (?:the )?)?(small|big|[sb]b)(?: blind)?(?= <n>$)|(?<=@ )posts (?:the )?"
     r"(small|big)$", r"posts \1\2 blind"),
    (r"\b([sb]b) blind", r"\1"),
    (r"^(@ posts .+) and (@) (?=(?:the )?(?:small|big) blind)", r"\1; \2 posts "),
    (r"(<n>) (?:big blinds|bbs?)\b", r"\1bb"),
    # Words and chips
    (r"(?<=@ )(?:flips|flicks|slides|chucks|lobs|places|moves|cuts|splashes) (?:in|out|forward) "
     r"(?!for|with)", "puts in "),
    (r"\b(?:<hue> )+(?=<n> chip)|(?<=[0-9] )<hue> (?=chip)|\ba stack of (?=<n>$)", ""),
    (r"(?<=@ )(calls|raises|bets)(?: <n>)? (?:with|using) (?=an? |one |two |three )(?=.*chip)",
     r"says \1, puts in "),
    (r"(?<=@ )bets (?=(?:an? |one |two |three ).*chip)", "puts in "),
    (r",? (?:and |then |and then )?(?:goes|went|reaches|reached|comes) back(?: (?:in)?to <his> "
     r"stack)?,? (?:for|and adds|and puts in|and puts out|to add|with) ", " then "),
    (r"then another (?=<n>)", "then "),
    (r"\b(raise|see) (?:you|it) (?=<n>)", r"\1 "),
    (r",? (?:with )?no (?:verbal(?: declaration)?|announcement|words?|comment)$"
     r"|,? without (?:announcing|comment|a declaration|saying (?:a word|raise))[a-z ]*$"
     r"|,? (?:and )?(?:does not|doesn't|didn't|did not) (?:say|announce|speak)[a-z ]*$",
     " silently"),
    (r"^(?:(?:the )?uncalled )?(?:bet of )?(<n>)(?: uncalled)? (?:is |was )?(?:returned|goes back"
     r"|back) to (@)$|^<dealer> (?:returns|gives back) (<n>) to (@)$", r"\2\4 takes back \1\3"),
    (r"^(?:x ?[/,-]? ?x|check(?:s|ed)? (?:all )?round|(?:there is |there's )?no (?:betting|bets?"
     r"|action)|nobody bets|no one bets)$", "checks around"),
    (r"^(?:everyone|everybody|all|both|they|both players|the) (?:hands are |cards are )?"
     r"(?:tables?|tabled|turns? over|flips?|turned up)(?: (?:their )?(?:hands|cards))?$",
     "all show"),
]  # fmt: skip

PAYOUTS: Final = [
    # Cards speak, so what a winning hand is called decides nothing.
    (r"^(<names> (?:each |both )?<wins>\b.*?),? (?:with|on|holding) (?!<cards>$|@)"
     r"(?=.*\b(?:<made>|<rank>)\b)<chat>$", r"\1"),
    (r"^(@ (?:shows|tables|has|turns over) <cards>),? (?:for|making|giving \w+|-) <chat>$", r"\1"),
    (r"^<dealer> (?:says|said|rules|ruled|declares|announces|decides|calls)(?: that| it)?(?: a)? "
     r"(?=@|<split>)", ""),
    (r"^<dealer> (?=<split>)", ""),
    (r"^(?:<dealer> )?(?:pays|paid|gives|gave|push(?:es|ed)|ships|shipped|award(?:s|ed)|sends)"
     r" (?!@)(.+) to (<names>)$", r"\2 wins \1"),
    (r"^<dealer> (?:pays|paid|push(?:es|ed)|ships|shipped|award(?:s|ed)) (?:out )?(<names>)"
     r"(?:'s)?,?", r"\1 wins"),
    (r"^<dealer> (?:gives|gave) (<names>) ", r"\1 gets "),
    (r"^(<pot>)(?::| -|,) (?=<names>$)", r"\1 to "),
    (r"^(<pot>(?: (?:of )?<n>)?|<n>|everything) (?:is |was |gets )?"
     r"(?:goes |went |pushed |paid |awarded "
     r"|given |shipped )?to (<names>)", r"\2 wins \1"),
    (r"(?<=@ )(?:(?:is|was|are|were|gets|got) (?:paid|given|awarded|pushed|shipped)(?: out)?"
     r"|receives?|received|drags|rakes in|picks up|takes down|(?:is |was )?(?:declared )?"
     r"the winner(?: of)?)(?= |$)", "wins"),
    (r"^(?:the )?winner (?:is|was) (?=@)", "winner "),
    (r"^(@)'s [a-z -]*(?:<made>|<rank>)[a-z -]* (?:wins?|takes? it|(?:is|are) good|holds?(?: up)?)"
     r"(?: the pot)?$", r"\1 wins"),
    (r"^(@ <wins> <pot>)(?:,| and|, and) (@) (?=<pot>)", r"\1; \2 wins "),
    (r"(?<=@ )(?:gets|has|wins) a walk$", "wins"),
    (r"(<wins> <n>),? after (?:an? )?(<n>) (?:in |for )?rake$", r"\1; rake \2"),
    (r"^(@) beats (?:<names>|<dealer>)$", r"\1 wins"),
    (r"^(<names> (?:each|both)?) ?(?:get|take|collect)\b", r"\1 win"),
    (r"(<wins> .*<n>),? after (?:the )?rake$", r"\1; rake: unstated"),
    (r"(<wins>) (?:a |the )?(<n>) (main|side)$", r"\1 \3 pot \2"),
    (r"^(@) <wins> half(?: (?:of )?the pot)?(?:,| and|, and) (@) (?:<wins> )?(?:the other )?half"
     r"(?: (?:of )?the pot)?$", r"\1 and \2 split the pot"),
    (r"^(<names> <wins>) (?:both )?(<pot>(?: (?:of |for )?<n>)?)(?:,| and|, and) (?=<pot>)",
     r"\1 \2; \1 "),
    (r"^(?:it(?:'s| is| was) )?(?:an? )?(?:<split>) pot\b|^it(?:'s| is| was) an? <split>$"
     r"|^(?:they|both|all|both players) <split>(?: the pot| it)?", "split the pot"),
    (r"^(?:an? )?(two|three|four|[234])[- ]way <split>(?: pot)?$", r"split \1 ways"),
    (r"^(<pot>) (?:is |was |gets )?<split>", r"split \1"),
    (r"^(<names>) <split>\b(?! the blinds)((?:(?!;|@).)*(?:<n>|ways)[a-z ]*)$",
     r"split \2 between \1"),
    (r"^(?:splits|chops|tie|tied|shared|divide[sd])\b", "split"),
]  # fmt: skip
