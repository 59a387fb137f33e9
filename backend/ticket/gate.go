package ticket

// Gate names a stop for the user's decision.
type Gate string

// The gates that a lane or a setting switches on.
const (
	GateSetup  Gate = "setup"
	GateResult Gate = "result"
)

// The gates that stop every lane.
const (
	GateTrust     Gate = "trust"
	GateSandbox   Gate = "sandbox"
	GateWorkflows Gate = "workflows"
	GateSecrets   Gate = "secrets"
	GateBlocker   Gate = "blocker"
	GateConfirm   Gate = "confirm"
)

// OptionalGates lists the gates that the `gates` setting accepts.
func OptionalGates() []Gate { return []Gate{GateSetup, GateResult} }

// Values lists every gate.
func (Gate) Values() []Gate {
	return append(OptionalGates(), GateTrust, GateSandbox, GateWorkflows, GateSecrets, GateBlocker, GateConfirm)
}
