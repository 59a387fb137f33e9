package ticket

// Gate names a stop for the user's decision.
type Gate string

// The gates that a lane or a setting switches on.
const (
	GateInterview Gate = "interview"
	// GateSpec is also the gate of a bug's diagnosis.
	GateSpec      Gate = "spec"
	GateBlueprint Gate = "blueprint"
	GateSetup     Gate = "setup"
	GateResult    Gate = "result"
	GateVerdict   Gate = "verdict"
)

// The gates that stop every lane.
const (
	GateUnproven Gate = "unproven"
	// GateManualQA is there only where the manual_qa setting is on.
	GateManualQA Gate = "manual_qa"
	GateTool     Gate = "tool"
	GateDeploy   Gate = "deploy"
	// GateCutShort asks whether a deploy command that was interrupted had done its work.
	GateCutShort  Gate = "cut_short"
	GateRed       Gate = "red"
	GateTrust     Gate = "trust"
	GateSandbox   Gate = "sandbox"
	GateWorkflows Gate = "workflows"
	GateSecrets   Gate = "secrets"
	GateBlocker   Gate = "blocker"
	GateConfirm   Gate = "confirm"
)

// OptionalGates lists the gates that the `gates` setting accepts.
func OptionalGates() []Gate {
	return []Gate{GateInterview, GateSpec, GateBlueprint, GateSetup, GateResult, GateVerdict}
}

// Values lists every gate.
func (Gate) Values() []Gate {
	return append(OptionalGates(), GateUnproven, GateManualQA, GateTool, GateDeploy, GateCutShort, GateRed, GateTrust, GateSandbox, GateWorkflows, GateSecrets, GateBlocker, GateConfirm)
}
