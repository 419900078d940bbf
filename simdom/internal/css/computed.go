package css

// Computed returns a property's value as getComputedStyle gives it. It reports
// false for a property whose value the cascade doesn't know.
func (d *Document) Computed(e Element, name string) (value string, known bool) {
	d.refresh()
	name = propertyName(name)
	syntax, kept := syntaxes()[name]
	_, placed := flatParent(e)
	switch {
	case !placed || e.Tree() == nil || !IsProperty(name):
		return "", true
	case isCustom(name):
		return d.variable(e, name).text, true
	case name == "overflow":
		x, y := overflows(d.style(e, boxTier))
		if x != y {
			x += " " + y
		}
		return x, true
	case !kept || len(syntax.longhands) != 1 || name == "font":
		return "", false
	}
	return d.computed(e, syntax.longhands[0])
}

func (d *Document) computed(e Element, p property) (string, bool) {
	s := d.style(e, p.tier())
	v := s.get(p)
	switch p {
	case display:
		return d.display(e), true
	case opacity:
		return formatNumber(opacityOf(s)), true
	case overflowX:
		x, _ := overflows(s)
		return x, true
	case overflowY:
		_, y := overflows(s)
		return y, true
	case floating:
		if isOutOfFlow(s) {
			return "none", true
		}
		return v.or("none"), true
	case visibility, contentVisibility:
		return v.or("visible"), true
	case positioning:
		return v.or("static"), true
	case direction:
		return v.or("ltr"), true
	case boxSizing:
		return v.or("content-box"), true
	case pointerEvents:
		return v.or("auto"), true
	case containerType:
		return v.or("normal"), true
	case animationName, animationFillMode, containerName:
		return v.or("none"), true
	case transitionDuration, transitionDelay, animationDuration, animationDelay:
		return v.or("0s"), true
	case transform, translate, scale, clipPath:
		return "none", v == nil
	case clip:
		return "auto", v == nil
	}
	return "", false
}

func opacityOf(s style) float64 {
	if v := s.get(opacity); v != nil {
		return min(max(known(v.args[0].resolve(metrics{}, 1), 0), 0), 1)
	}
	return 1
}

// overflows returns the computed overflow of each axis: if one scrolls, so does the other.
func overflows(s style) (x, y string) {
	x, y = s.get(overflowX).or("visible"), s.get(overflowY).or("visible")
	beside := func(own, other string) string {
		switch scrolls := other != "visible" && other != "clip"; {
		case own == "overlay", own == "visible" && scrolls:
			return "auto"
		case own == "clip" && scrolls:
			return "hidden"
		}
		return own
	}
	return beside(x, y), beside(y, x)
}
