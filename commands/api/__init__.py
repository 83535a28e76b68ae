"""The methods of `onrecord.Ledger`, by subject. Each imports its use case when called, to start fast."""
