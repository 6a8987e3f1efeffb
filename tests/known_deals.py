"""Seeds that can be won, with a winning log each, so that most tests need no solver."""

WINNABLE = {
    "double-pyramid": (
        "5eed0000000000000000000000000000",
        "d s d 41+s d s+w d 42+s d s 38+s d 40+s s+w d d d s+w 39+s 31+32 d d s 24+s 30+s 23+s "
        "d s+w d d d s+w s+w 17+s 44+s s+w d d s+w d d 37+s s+w 29+s 22+33 d d d 16+s 25+s 43+s"
        " 34+w 26+w 19+35 18+27 20+36 28 14+s d s+w 13+s s+w 12+s 11+s 7 s s+w r d d 21+s 15 10"
        " 8+s 4+w 6+s d 9+s 3+s 5+s 1+s 2+w 0+w",
    ),
    "pyramid": (
        "5eed0000000000000000000000000000",
        "d d d s d 26+s d 24+s d d d 27+s s+w d d 22+s 21+s 15+w d 25+s d 23+s s 16+w 10+19 d r"
        " d 17+s 11+s 6+s d 18+s 12 7+20 14+s 13+s 3+s 8+9 5 4+s 1+w 2+w 0+s",
    ),
    "relaxed-pyramid": (
        "5eed0000000000000000000000000000",
        "d d d s d 26+s d 24+s d d d 27+s s+w d d 22+s 21+s 15+w d 25+s d 23+s 16+w 10+19 s d r"
        " d 17+s 11+s 6+s d 18+s 12 7+20 14+s 13+s 8+9 5 3+s 4+s 1+w 2+w 0+s",
    ),
    "triangle": (
        "5eed0000000000000000000000000000",
        "d d d s d d d d d d d 27+s s+w 26+w d d d d d 25+s d 23+s s 24+s r d d 20+s d 22+s d"
        " 18+s 13+21 7+s d 16+s 19+s 14+w 8+17 12 1+15 10+s s+w 0+11 5 6+w 9+w 2+w 4+s 3+s",
    ),
    "king-tut": (
        "5eed0000000000000000000000000000",
        "d 22+w d 24+w d d d 21+w d d r d d 26+w w d d 23+w 27+w 17+w d d 16+w 25+w d r d 11+w"
        " d d 15+w 18+w 12 7+20 10+19 13+w 6+w 3+w 14+w d 8+w 4+w 1+w 9+w 5 2+w d 0+w",
    ),
    "one-pass": (
        "5eed0000000000000000000000000003",
        "24+25 d d 26+w 19+22 d d d 18+w d 13+w d d 23+w 17 16+21 15 11+12 d 8+w d d d 7+w 4+w"
        " d d d d d d 27+w d 20+w w+u 14+w 9+w 5+10 2+w 6+w d 3+w 1 d d d d 0+w",
    ),
    "one-pass-strict": (
        "5eed0000000000000000000000000003",
        "d d 26+w d w+u 24+25 d w d 18+w 19+22 d 13+w d d 23+w 17 16+w 11+12 d 8+w d d d 7+w"
        " 4+w d d d d d w+u d 27+w d 20+w 14+w 9+w d 21+w 15 5+10 2+w 6+w d 3+w 1 d d w+u d 0+w",
    ),
    "three-pass": (
        "5eed0000000000000000000000000000",
        "21+26 d d d d d d d d d d d d d 27+w 20+24 d 23+w 17+w d d d 22+w 15+w 16+w d w+u d d"
        " 25+w 10+19 d 18+w 12 d d d r d 14+w d d 11+w d 6+w d d d 13+w 8+9 5 d d 7+w d d 4+w"
        " 2+w 3+w 1+w d d d 0+w",
    ),
    "three-pass-strict": (
        "5eed0000000000000000000000000000",
        "d d d d d w d d d d 24+w d d d d d 23+w d w+u d d 22+w d 21+w 15+w 16+27 17+w 26+w d d"
        " 25+w 10+19 d 18+w 12 d d w d r d d d 11+w 7+20 d 6+w d d 13+w d 3+w d 14+w d d 8+w 4+w"
        " 1+w 9+w 5 2+w d 0+w",
    ),
    "open-stock": (
        "5eed0000000000000000000000000000",
        "d d d d s d 26+s d 24+s d d d 27+s s+w d d 22+s 21+s 15+w d 25+s d 23+s s 16+w 10+19 d"
        " r d 17+s 11+s 6+s d 18+s 12 7+20 14+s 13+s 8+9 5 3+s 4+s 1+w 2+w 0+s",
    ),
    "open-stock-strict": (
        "5eed0000000000000000000000000000",
        "d d d d s d 26+s d 24+s d d d 27+s s+w d d 22+s 21+s 15+w d 25+s d 23+s s 16+w 10+19 d"
        " r d 17+s 11+s 6+s d 18+s 12 7+20 14+s 13+s 8+9 5 3+s 4+s 1+w 2+w 0+s",
    ),
}
