package astobj

// The flags of compile() that the ast module names.
const (
	FlagOnlyAST       = 0x400
	FlagTypeComments  = 0x1000
	FlagTopLevelAwait = 0x2000
	FlagOptimized     = 0x8000
)
