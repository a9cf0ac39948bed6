"""The sample hands of `floorcall demo`."""

from typing import Final

SAMPLES: Final = {
    "kicker.txt": "An online hand history. Both players hold an ace, and the kicker decides.",
    "side-pot.hand": "A short stack wins, and the dealer pushes the side pot along with the main.",
    "capped.hand": "A limit hand in which the raising goes on too long.",
    "suoha.hand": "Suoha, five-card stud with 28 cards, where equal hands are never split.",
    "who-wins.hand": "No payout is written down, so floorcall says who wins what.",
    "all-square.hand": "And a hand with nothing wrong, odd chip and all.",
}
