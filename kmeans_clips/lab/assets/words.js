// Filling in the messages of words.py, and writing numbers in the page's language.

const language = document.documentElement.lang;
const pluralRules = new Intl.PluralRules(language);
const numberFormats = new Map();

/** Every number goes through here. Digits and grouping are those of the clips. */
function written(value, options) {
  const key = JSON.stringify(options);
  if (!numberFormats.has(key)) {
    numberFormats.set(key, new Intl.NumberFormat(language, { numberingSystem: "latn", useGrouping: true, ...options }));
  }
  return numberFormats.get(key).format(value).replace("-", "−");
}

const whole = (count) => written(count, { maximumFractionDigits: 0 });
const powerOf = (value) => (value ? Math.floor(Math.log10(Math.abs(value))) : 0);
const decimalsFor = (value, digits) => clamp(digits - 1 - powerOf(value), 0, 20);

/** 85%, 0.44%. A share that is under the `mark` is never rounded up to it. */
function percent(share, mark = 1) {
  let decimals = decimalsFor(100 * share, 2);
  while (share < mark && decimals < 20 && Number((100 * share).toFixed(decimals)) >= 100 * mark) decimals++;
  return written(share, { style: "percent", maximumFractionDigits: decimals });
}

/** Inertias share the best one's power of ten, so that they compare at a glance, unless far from it. */
function inertiaPower(value) {
  const plainOrOwn = (each) => (powerOf(each) >= -3 && powerOf(each) < 8 ? 0 : powerOf(each));
  const shared = plainOrOwn(lab.best);
  return value && Math.abs(powerOf(value) - shared) <= 3 ? shared : plainOrOwn(value);
}

function roundedInertia(value) {
  const unit = 10 ** inertiaPower(value);
  return Number((value / unit).toFixed(decimalsFor(value / unit, 4))) * unit;
}

/** Four digits or more. It depends on the value alone, so that one inertia reads one way everywhere. */
function inertiaText(value, signDisplay = "auto") {
  const power = inertiaPower(value);
  const mantissa = roundedInertia(value) / 10 ** power;
  const digits = written(mantissa, { maximumFractionDigits: decimalsFor(mantissa, 4), signDisplay });
  const raised = [...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join("");
  return power ? `${digits}×10${raised}` : digits;
}

/** The difference between two inertias as they are written, or "" if they look equal. */
function changeText(before, after) {
  const change = roundedInertia(after) - roundedInertia(before);
  return inertiaText(before) === inertiaText(after) ? "" : inertiaText(change, "always");
}

/** A whole message. `count` chooses its plural form, and numbers are written as whole ones. */
function say(key, values = {}) {
  const forms = lab.words[key];
  const message = typeof forms === "string" ? forms : (forms[pluralRules.select(values.count)] ?? forms.other);
  return message.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? whole(values[name]) : values[name],
  );
}

/** Marks a figure of a run on the sample. */
const figureOf = (run, figure) => (run.isEstimate ? say("estimate", { figure }) : figure);
