package page

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// The words with which a dropdown asks for a choice, and those that may stand beside them.
var (
	promptVerbs = strings.Fields(`choose select pick wählen auswählen choisir choisissez sélectionner sélectionnez
		seleccionar seleccione selecciona elige elija seleziona scegli selecione escolha kies selecteer välj vælg velg
		valitse wybierz vyberte выберите seçin seçiniz 選択 選択してください 请选择 請選擇 선택 선택하세요`)
	promptFillers = strings.Fields("please bitte veuillez a an the your one option")
)

// barePrompts ask for text, and don't say which.
var barePrompts = []string{"please input", "please enter", "input", "enter", "enter text", "type here", "请输入", "請輸入", "入力してください"}

// saysNothing reports whether a placeholder is no more than a component's default.
func saysNothing(placeholder, label string) bool {
	return slices.Contains(barePrompts, strings.ToLower(strings.TrimRight(placeholder, ".… "))) || asksForChoice(placeholder, label)
}

// isPlaceholder reports whether the text that a combobox shows only asks for a choice.
func (t *Target) isPlaceholder(text string) bool {
	repeatsLabel := text == t.Label && (t.LabelSource == FromNearby || t.LabelSource == FromLabel)
	return repeatsLabel || showsPlaceholder(t.Node, text) || marksPlaceholder(t.Node) || text == t.Node.Attr("aria-placeholder") || text == t.Node.Attr("placeholder") ||
		text == t.Node.Attr("data-placeholder") || asksForChoice(text, t.Label)
}

// showsPlaceholder reports whether all of an element's text is marked as a placeholder.
func showsPlaceholder(el *driver.Node, text string) bool {
	for n := range Descendants(el) {
		if marksPlaceholder(n) && Text(n) == text {
			return true
		}
	}
	return false
}

// marksPlaceholder knows how component libraries style one: by a bare attribute, or a
// class that ends in the word. Tailwind's "placeholder:text-gray" is no such mark.
func marksPlaceholder(n *driver.Node) bool {
	if value, ok := n.Lookup("data-placeholder"); ok && (value == "" || isTrue(value)) {
		return true
	}
	return slices.ContainsFunc(strings.Fields(n.Attr("class")), func(class string) bool {
		return strings.HasSuffix(strings.ToLower(class), "placeholder")
	})
}

// asksForChoice tells "Select a country" and "--" from an option such as "Select Comfort",
// which has a name of its own.
func asksForChoice(text, label string) bool {
	if strings.Trim(text, "-–—.…▾▼⌄ ") == "" {
		return true
	}
	asks, label := false, strings.ToLower(label)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		switch lower := strings.ToLower(word); {
		case slices.Contains(promptVerbs, lower):
			asks = true
		case slices.Contains(promptFillers, lower), strings.Contains(label, lower):
		case !asks || lower != word || lower == "up": // "Pick up in store"
			return false
		}
	}
	return asks
}
