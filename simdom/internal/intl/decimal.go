package intl

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// A Decimal is an exact number: its digits times ten to its exponent.
type Decimal struct {
	digits   string // no zero at either end, so "" is zero
	exponent int

	negative, infinite, nan bool
}

// FromFloat returns the shortest decimal that stands for n, which is what Chrome rounds.
func FromFloat(n float64) Decimal {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return Decimal{nan: math.IsNaN(n), infinite: !math.IsNaN(n), negative: n < 0}
	}
	return FromText(strconv.FormatFloat(n, 'e', -1, 64), n)
}

// FromText keeps every digit of a number that is written in decimal. nearest is its value
// as JavaScript reads it, which decides for any other text.
func FromText(text string, nearest float64) Decimal {
	mantissa, power, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "e")
	whole, fraction, _ := strings.Cut(strings.TrimLeft(mantissa, "+-"), ".")
	switch {
	case nearest == 0:
		return Decimal{negative: math.Signbit(nearest)}
	case math.IsNaN(nearest), math.IsInf(nearest, 0), strings.Trim(whole+fraction, "0123456789") != "", strings.ContainsAny(whole, "box"):
		return FromFloat(nearest)
	}
	exponent, _ := strconv.Atoi(power)
	return newDecimal(whole+fraction, exponent-len(fraction), nearest < 0)
}

func newDecimal(digits string, exponent int, negative bool) Decimal {
	trimmed := strings.TrimRight(digits, "0")
	if trimmed == "" {
		return Decimal{negative: negative}
	}
	return Decimal{digits: strings.TrimLeft(trimmed, "0"), exponent: exponent + len(digits) - len(trimmed), negative: negative}
}

func (d Decimal) isZero() bool { return d.digits == "" && !d.infinite && !d.nan }

// magnitude is the power of ten of the first digit.
func (d Decimal) magnitude() int { return max(len(d.digits), 1) + d.exponent - 1 }

// shifted returns d times a power of ten.
func (d Decimal) shifted(power int) Decimal {
	if d.digits != "" {
		d.exponent += power
	}
	return d
}

// split returns the digits before and after the decimal sign.
func (d Decimal) split() (whole, fraction string) {
	if d.exponent >= 0 {
		return d.digits + strings.Repeat("0", d.exponent), ""
	}
	padded := strings.Repeat("0", max(-d.exponent-len(d.digits), 0)) + d.digits
	point := len(padded) + d.exponent
	return padded[:point], padded[point:]
}

// rounded returns a multiple of increment times ten to the power.
func (d Decimal) rounded(power, increment int, mode string) Decimal {
	if d.digits == "" || d.exponent >= power && increment == 1 {
		return d
	}
	least := min(d.exponent, power)
	value, _ := new(big.Int).SetString(d.digits+strings.Repeat("0", d.exponent-least), 10)
	step, _ := new(big.Int).SetString(strconv.Itoa(increment)+strings.Repeat("0", power-least), 10)
	steps, rest := new(big.Int).QuoRem(value, step, new(big.Int))
	if rest.Sign() != 0 && roundsAway(mode, d.negative, rest.Lsh(rest, 1).Cmp(step), steps.Bit(0) == 1) {
		steps.Add(steps, big.NewInt(1))
	}
	return newDecimal(steps.Mul(steps, big.NewInt(int64(increment))).String(), power, d.negative)
}

// roundsAway reports whether a number goes away from zero. half compares what is cut off with half a step.
func roundsAway(mode string, negative bool, half int, odd bool) bool {
	direction, nearest := strings.CutPrefix(mode, "half")
	if nearest && half != 0 {
		return half > 0
	}
	switch strings.ToLower(direction) {
	case "ceil":
		return !negative
	case "floor":
		return negative
	case "even":
		return odd
	}
	return strings.EqualFold(direction, "expand")
}

// A precision holds the options that say which digits are shown.
type precision struct {
	minInteger                     int
	minFraction, maxFraction       int
	minSignificant, maxSignificant int
	byFraction, bySignificant      bool
	increment                      int
	mode, priority, trailingZeros  string
}

const unset = -1

// precision is SetNumberFormatDigitOptions.
func (r *reader) precision(minFraction, maxFraction int, compact bool) precision {
	p := precision{
		minInteger:     r.integer("minimumIntegerDigits", 1, 1, 21),
		minFraction:    r.integer("minimumFractionDigits", unset, 0, 100),
		maxFraction:    r.integer("maximumFractionDigits", unset, 0, 100),
		minSignificant: r.integer("minimumSignificantDigits", unset, 1, 21),
		increment:      r.integer("roundingIncrement", 1, 1, 5000),
		mode:           r.choice("roundingMode", "halfExpand", "ceil floor expand trunc halfCeil halfFloor halfExpand halfTrunc halfEven"),
		priority:       r.choice("roundingPriority", "auto", "auto morePrecision lessPrecision"),
		trailingZeros:  r.choice("trailingZeroDisplay", "auto", "auto stripIfInteger"),
	}
	p.maxSignificant = r.integer("maximumSignificantDigits", unset, max(p.minSignificant, 1), 21)
	hasSignificant := p.minSignificant != unset || p.maxSignificant != unset
	hasFraction := p.minFraction != unset || p.maxFraction != unset
	p.bySignificant, p.byFraction = hasSignificant || p.priority != "auto", !hasSignificant || p.priority != "auto"
	if compact && !hasSignificant && !hasFraction && p.priority == "auto" {
		p.bySignificant, p.priority, p.maxSignificant, minFraction, maxFraction = true, "morePrecision", 2, 0, 0
	}
	if p.increment != 1 {
		maxFraction = minFraction
	}
	p.minSignificant = max(p.minSignificant, 1)
	if p.maxSignificant == unset {
		p.maxSignificant = 21
	}
	if p.maxFraction == unset {
		p.maxFraction = max(maxFraction, p.minFraction)
	}
	if p.minFraction == unset {
		p.minFraction = min(minFraction, p.maxFraction)
	}
	r.checkPrecision(p)
	return p
}

func (r *reader) checkPrecision(p precision) {
	switch {
	case !hasWord("1 2 5 10 20 25 50 100 200 250 500 1000 2000 2500 5000", strconv.Itoa(p.increment)):
		r.fail(RangeError, "roundingIncrement value is out of range.")
	case p.increment != 1 && p.bySignificant:
		r.fail(TypeError, "RoundingType is not fractionDigits")
	case p.byFraction && p.minFraction > p.maxFraction, p.increment != 1 && p.minFraction != p.maxFraction:
		r.fail(RangeError, "maximumFractionDigits value is out of range.")
	}
}

// round returns the number as it is shown, and how many digits it needs after the decimal sign.
func (p precision) round(d Decimal) (shown Decimal, minFraction int) {
	lastSignificant := d.magnitude() - p.maxSignificant + 1
	significant := p.bySignificant
	if p.bySignificant && p.byFraction {
		significant = lastSignificant <= -p.maxFraction == (p.priority == "morePrecision")
	}
	if significant {
		shown = d.rounded(lastSignificant, 1, p.mode)
		minFraction = max(p.minSignificant-shown.magnitude()-1, 0)
	} else {
		shown, minFraction = d.rounded(-p.maxFraction, p.increment, p.mode), p.minFraction
	}
	if p.trailingZeros == "stripIfInteger" && shown.exponent >= 0 {
		minFraction = 0
	}
	return shown, minFraction
}

func (p precision) reportDigits(r *Resolved) {
	r.add("minimumIntegerDigits", p.minInteger)
	if p.byFraction {
		r.add("minimumFractionDigits", p.minFraction)
		r.add("maximumFractionDigits", p.maxFraction)
	}
	if p.bySignificant {
		r.add("minimumSignificantDigits", p.minSignificant)
		r.add("maximumSignificantDigits", p.maxSignificant)
	}
}

func (p precision) reportRounding(r *Resolved) {
	r.add("roundingIncrement", p.increment)
	r.add("roundingMode", p.mode)
	r.add("roundingPriority", p.priority)
	r.add("trailingZeroDisplay", p.trailingZeros)
}

func padLeft(digits string, width int) string {
	return strings.Repeat("0", max(width-len(digits), 0)) + digits
}

func padRight(digits string, width int) string {
	return digits + strings.Repeat("0", max(width-len(digits), 0))
}
