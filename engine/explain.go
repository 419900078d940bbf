package engine

// An Explanation gives the evidence behind an observation's meanings and forms.
type Explanation struct{}
