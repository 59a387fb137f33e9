import { Component, type ReactNode } from "react";
import { ErrorNote } from "../ui";

interface BoundaryProps {
  /** A new value of resetOn tries again. */
  resetOn: unknown;
  children: ReactNode;
}

/** Boundary keeps the rail and the dialogs usable when a view cannot be drawn. */
export class Boundary extends Component<BoundaryProps, { error?: unknown }> {
  state = { error: undefined };

  static getDerivedStateFromError = (error: unknown) => ({ error });

  retry = () => this.setState({ error: undefined });

  componentDidUpdate(before: BoundaryProps) {
    if (this.state.error && before.resetOn !== this.props.resetOn) this.retry();
  }

  render() {
    const { error } = this.state;
    return error ? <ErrorNote error={error} onRetry={this.retry} className="m-4 max-w-160" /> : this.props.children;
  }
}
