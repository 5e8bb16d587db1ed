"""The scenarios in which drawn numbers are set."""

from typing import NamedTuple


class Detector(NamedTuple):
    story: str
    positive: str
    negative: str
    cases: str
    positives: str
    negatives: str

    def words(self) -> dict[str, str]:
        phrases = {"cases": self.cases, "positive_cases": self.positives, "negative_cases": self.negatives}
        story = f"{self.story} The positive class is **{self.positive}**."
        return {"story": story, "positive": self.positive, "negative": self.negative, **phrases}


class Sorter(NamedTuple):
    story: str
    cases: str
    classes: tuple[str, str, str]


class Tree(NamedTuple):
    story: str
    classes: tuple[str, str]
    test: str

    def words(self) -> dict[str, str]:
        return {"story": self.story, "test": self.test, "first": self.classes[0], "second": self.classes[1]}


class Regression(NamedTuple):
    story: str
    cases: str
    unit: str
    low: int
    high: int


class Measurement(NamedTuple):
    story: str
    cases: str
    measure: str
    unit: str
    mean: tuple[int, int]
    sd: tuple[int, int]


class Survey(NamedTuple):
    story: str
    cases: str
    outcome: str
    measure: str
    mostly: bool


DETECTORS = (
    Detector(
        "A clinic screens patients for diabetes.",
        "diabetic",
        "healthy",
        "patients",
        "diabetic patients",
        "healthy patients",
    ),
    Detector(
        "A bank's model checks card payments for fraud.",
        "fraud",
        "genuine",
        "payments",
        "fraudulent payments",
        "genuine payments",
    ),
    Detector("A mail filter looks for spam.", "spam", "wanted", "emails", "spam emails", "wanted emails"),
    Detector(
        "A camera inspects welds on a production line.",
        "faulty",
        "sound",
        "welds",
        "faulty welds",
        "sound welds",
    ),
    Detector(
        "A lender predicts which loans will default.",
        "default",
        "repaid",
        "loans",
        "loans that default",
        "loans that are repaid",
    ),
    Detector(
        "A drone's model looks for blight in a potato field.",
        "blighted",
        "healthy",
        "plants",
        "blighted plants",
        "healthy plants",
    ),
    Detector(
        "A phone company predicts who will cancel this year.",
        "leaver",
        "stayer",
        "customers",
        "customers who leave",
        "customers who stay",
    ),
    Detector(
        "A scanner checks downloads for malware.",
        "malware",
        "clean",
        "files",
        "infected files",
        "clean files",
    ),
)

SORTERS = (
    Sorter("A model sorts photos from a wildlife camera.", "photos", ("deer", "fox", "boar")),
    Sorter("A model routes support tickets to a team.", "tickets", ("bill", "bug", "login")),
    Sorter("A recycling plant's camera sorts items on a belt.", "items", ("glass", "metal", "paper")),
    Sorter("A watch guesses what its wearer is doing.", "recordings", ("walk", "run", "cycle")),
)

TREES = (
    Tree("A decision tree learns which loans default.", ("Default", "Repaid"), "Missed a payment?"),
    Tree("A decision tree learns which customers leave.", ("Leaves", "Stays"), "Monthly contract?"),
    Tree("A decision tree learns which mushrooms are poisonous.", ("Poisonous", "Edible"), "Foul smell?"),
    Tree("A decision tree learns which flights are late.", ("Late", "On time"), "Storm forecast?"),
)

REGRESSIONS = (
    Regression(
        "A model predicts house prices in one street, in thousands of pounds.",
        "houses",
        "thousand pounds",
        180,
        215,
    ),
    Regression("A model predicts delivery times, in minutes.", "deliveries", "minutes", 15, 45),
    Regression("A model predicts each day's highest temperature, in °C.", "days", "°C", 8, 30),
    Regression("A model predicts a home's daily electricity use, in kWh.", "days", "kWh", 6, 28),
    Regression("A model predicts how many loaves a bakery sells each hour.", "hours", "loaves", 10, 40),
)

MEASUREMENTS = (
    Measurement("A city surveys commuters.", "commuters", "journey time", "minutes", (32, 48), (9, 16)),
    Measurement("A grower weighs this year's apples.", "apples", "weight", "g", (140, 190), (12, 28)),
    Measurement("A team times its model's replies.", "requests", "response time", "ms", (110, 240), (15, 40)),
    Measurement(
        "A clinic measures adults' blood pressure.",
        "adults",
        "systolic pressure",
        "mmHg",
        (115, 135),
        (10, 18),
    ),
)

SURVEYS = (
    Survey(
        "A classifier is tried on a random test set.",
        "test cases",
        "are classified correctly",
        "true accuracy",
        True,
    ),
    Survey(
        "A shop polls customers at random.",
        "customers",
        "would buy again",
        "share of all customers who would buy again",
        True,
    ),
    Survey(
        "An auditor checks a random sample of training labels.",
        "labels",
        "are wrong",
        "share of all labels that are wrong",
        False,
    ),
    Survey("A site shows a new offer to random visitors.", "visitors", "sign up", "true sign-up rate", False),
)
