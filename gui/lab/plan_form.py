"""The form that states an experiment."""

from itertools import chain, pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from matrixpuzzles.lab.instances import Pins, family_of
from matrixpuzzles.lab.plan import Plan
from matrixpuzzles.lab.variants import split_variant
from matrixpuzzles.search.registry import AUTO, methods_for
from matrixpuzzles.types.catalog import puzzle_type, puzzle_types

from ..panels.method_settings import MethodSettings
from ..widgets import ANY_NUMBER, SeedField, add_field, form, label, plain_tip
from .variants_form import VariantsForm

_PIN_TEXTS = {
    Pins.NONE: "Nothing",
    Pins.ONE: "One cell",
    Pins.BLOCK: "The block 1–9",
    Pins.SHARE: "A share of the cells",
}


class PlanForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.type, self.pins = QComboBox(), QComboBox()
        self.share = QDoubleSpinBox(suffix=" %", decimals=1, singleStep=5, maximum=ANY_NUMBER)
        self.sizes = QLineEdit(placeholderText="doubling")
        self.sizes.setValidator(QRegularExpressionValidator("[ ,]*([0-9]{1,30}[ ,]+)*[0-9]{0,30}"))
        self.runs = QSpinBox(maximum=ANY_NUMBER)
        self.limit = QDoubleSpinBox(suffix=" s", decimals=2, maximum=ANY_NUMBER)
        self.seed = SeedField()
        self.methods: dict[str, QCheckBox] = {}
        self.settings: dict[str, MethodSettings] = {}
        self.variants: dict[str, VariantsForm] = {}
        self._method_grid, self._settings_column = QGridLayout(), QVBoxLayout()
        for name, each in puzzle_types().items():
            if each.lab_instances is not None:
                self.type.addItem(each.label, name)
        self._lay_out()
        self.show_plan(Plan(self.type.currentData()))
        self.type.currentIndexChanged.connect(self._fit_type)
        self.pins.currentIndexChanged.connect(self._fit_pins)

    def _lay_out(self) -> None:
        self._fields = fields = form()
        add_field(fields, "&Puzzle", self.type)
        add_field(fields, "Pi&nned", self.pins, "Pins always leave a solution.")
        add_field(fields, "S&hare", self.share)
        tip = "Such as 5, 10, 20. Left empty, the size doubles until most runs miss the limit."
        add_field(fields, "Si&zes", self.sizes, tip)
        add_field(fields, "R&uns", self.runs, "For each size, each with a new instance and seed.")
        add_field(fields, "&Limit", self.limit, "For one run. An hour is 3600 s.")
        add_field(fields, "See&d", self.seed, "The same seed gives the same instances.")
        column = QVBoxLayout(self)
        column.addLayout(fields)
        column.addWidget(label("Methods", "heading"))
        column.addLayout(self._method_grid)
        column.addLayout(self._settings_column)
        column.addStretch()

    @property
    def plan(self) -> Plan:
        """As it stands in the form: not checked yet."""
        names = [name for name, box in self.methods.items() if box.isChecked()]
        settings = [self.settings[name].values for name in names if name in self.settings]
        listed = (self.variants[name].listed if name in self.variants else [name] for name in names)
        pins = Pins(self.pins.currentData())
        return Plan(
            self.type.currentData(),
            tuple(chain.from_iterable(listed)),
            tuple(map(int, self.sizes.text().replace(",", " ").split())),
            self.runs.value(),
            self.limit.value(),
            self.seed.value,
            pins,
            self.share.value() / 100 if pins is Pins.SHARE else None,
            {name: value for each in settings for name, value in each.items()},
        )

    def choose_type(self, type_name: str) -> None:
        """A type that has no experiments leaves the choice as it is."""
        if (index := self.type.findData(type_name)) >= 0:
            self.type.setCurrentIndex(index)

    def choose_method(self, name: str) -> None:
        """In place of the default, but of no other choice."""
        if name in self.methods and self.plan.methods == (AUTO,):
            self.methods[AUTO].setChecked(False)
            self.methods[name].setChecked(True)

    def show_sizes(self, sizes: tuple[int, ...]) -> None:
        self.sizes.setText(", ".join(map(str, sizes)))

    def show_plan(self, plan: Plan) -> None:
        self.choose_type(plan.type)
        self._fit_type()
        if plan.pins:
            self.pins.setCurrentIndex(self.pins.findData(plan.pins.value))
        if plan.share is not None:
            self.share.setValue(100 * plan.share)
        self.show_sizes(plan.sizes)
        self.runs.setValue(plan.runs)
        self.limit.setValue(plan.time_limit)
        self.seed.setText("" if plan.seed is None else str(plan.seed))
        for method in methods_for(puzzle_type(plan.type)):
            variants = [each for each in plan.methods if split_variant(each)[0] == method.name]
            self.methods[method.name].setChecked(bool(variants))
            if method.settings:
                self.variants[method.name].show_variants(variants)
                own = (each for each in method.settings if each.name in plan.settings)
                values = {each.name: each.checked(plan.settings[each.name]) for each in own}
                self.settings[method.name].show_method(method, values)

    def _fit_type(self) -> None:
        family = family_of(puzzle_type(self.type.currentData()))
        self.pins.clear()
        for each in family.pins:
            self.pins.addItem(_PIN_TEXTS[each], each.value)
        self.share.setValue(100 * family.usual_share)
        self._fields.setRowVisible(self.pins, len(family.pins) > 1)
        self._fit_pins()
        self._list_methods()

    def _fit_pins(self) -> None:
        self._fields.setRowVisible(self.share, self.pins.currentData() == Pins.SHARE.value)

    def _list_methods(self) -> None:
        for layout in (self._method_grid, self._settings_column):
            while (item := layout.takeAt(0)) and (widget := item.widget()):
                widget.hide()
                widget.deleteLater()
        self.methods, self.settings, self.variants = {}, {}, {}
        for index, method in enumerate(methods_for(puzzle_type(self.type.currentData()))):
            box = self.methods[method.name] = QCheckBox(method.name)
            box.setToolTip(plain_tip(method.summary))
            box.setChecked(method.name == AUTO)
            self._method_grid.addWidget(box, *divmod(index, 2), Qt.AlignmentFlag.AlignLeft)
            if method.settings:
                section, knobs = QWidget(), MethodSettings()
                column = QVBoxLayout(section)
                column.setContentsMargins(0, 0, 0, 0)
                self.variants[method.name] = VariantsForm(method)
                column.addWidget(self.variants[method.name])
                column.addWidget(label(f"Settings of {method.name}", "heading"))
                column.addWidget(knobs)
                knobs.show_method(method)
                self._settings_column.addWidget(section)
                section.setVisible(box.isChecked())
                box.toggled.connect(section.setVisible)
                self.settings[method.name] = knobs
        self._order_tabs()

    def _order_tabs(self) -> None:
        """New widgets would come last in the window, after the results."""
        editors: list[QWidget] = []
        for name, variants in self.variants.items():
            editors += [variants.vary, variants.lines, *self.settings[name].editors.values()]
        for first, second in pairwise([self.seed, *self.methods.values(), *editors]):
            self.setTabOrder(first, second)
