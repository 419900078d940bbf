package wire

// IsVocabulary reports whether the strings under a key of a result are the engine's own
// names, which no page chooses.
func IsVocabulary(key string) bool {
	switch key {
	case "ref", "kind", "capability", "availability", "availabilityReason", "meaning", "inputType", "targets",
		"outcomeType", "error", "observationMode", "purpose", "presence", "loginStep",
		"fieldKey", "fieldKeys", "valueHint", "extractScopeLifetime", "action", "changes", "failureSurface",
		"type", "confidence", "childSurfaceRefs", "surfaceRef", "parentSurfaceRef", "targetRef", "pageRef",
		"scopeRef", "fillRef", "valueRef", "artifactRef", "exposedPageRef", "exposureReason", "activatedAt":
		return true
	}
	return false
}
