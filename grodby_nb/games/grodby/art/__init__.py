"""Grødby's drawings, and the colours that they share."""

# The seats differ in lightness as well as hue, which keeps them apart for colour-blind players.
SEAT_COLOURS: dict[str, str] = {
    "gustav": "#f28200",
    "stella": "#7d35d0",
    "grisefarmen": "#ff74b8",
    "syrefabrikken": "#0a5a64",
}
POINT_COLOURS: dict[str, str] = {"blue": "#1f6fd6", "red": "#d92b2b", "green": "#1c8c3a"}

INK = "#2b2622"
WHITE = "#ffffff"
PAPER = "#fffaea"
GOLD = "#ffcf33"
ACID = "#a8e62e"
SKIN = "#ffd9b3"

WATER = "#9fd6ee"
DEEP_WATER = "#3f86b0"

TILE = "#d4684e"
SLATE = "#71849a"
THATCH = "#b08d57"
OCHRE = "#f2c462"
BRICK = "#c98868"
WOOD = "#8a6644"
STONE = "#a9adb3"
GLASS = "#5d8fb8"
LEAF = "#6fb356"
FIR = "#3f8f5a"
GRASS = "#a3cc72"
STRAW = "#dcae3e"
SOIL = "#bd9a6c"
PIG = "#ffb3c7"
