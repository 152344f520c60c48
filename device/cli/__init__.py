"""Arguments and printing. docs/commands.md is the contract."""
