package object

//py:type BaseExceptionGroup BaseExceptionGroup base=BaseException subclass solid generic

//py:type GeneratorExit GeneratorExit base=BaseException subclass

//py:type KeyboardInterrupt KeyboardInterrupt base=BaseException subclass

//py:type SystemExit SystemExit base=BaseException subclass solid

//py:type ExceptionType Exception base=BaseException subclass

//py:type ArithmeticError ArithmeticError base=ExceptionType subclass

//py:type FloatingPointError FloatingPointError base=ArithmeticError subclass

//py:type OverflowError OverflowError base=ArithmeticError subclass

//py:type ZeroDivisionError ZeroDivisionError base=ArithmeticError subclass

//py:type AssertionError AssertionError base=ExceptionType subclass

//py:type AttributeError AttributeError base=ExceptionType subclass solid

//py:type BufferError BufferError base=ExceptionType subclass

//py:type EOFError EOFError base=ExceptionType subclass

//py:type ImportError ImportError base=ExceptionType subclass solid

//py:type ModuleNotFoundError ModuleNotFoundError base=ImportError subclass

//py:type LookupError LookupError base=ExceptionType subclass

//py:type IndexError IndexError base=LookupError subclass

//py:type KeyError KeyError base=LookupError subclass

//py:type MemoryError MemoryError base=ExceptionType subclass

//py:type NameError NameError base=ExceptionType subclass solid

//py:type UnboundLocalError UnboundLocalError base=NameError subclass

//py:type OSError OSError base=ExceptionType subclass solid

//py:type BlockingIOError BlockingIOError base=OSError subclass

//py:type ChildProcessError ChildProcessError base=OSError subclass

//py:type ConnectionError ConnectionError base=OSError subclass

//py:type BrokenPipeError BrokenPipeError base=ConnectionError subclass

//py:type ConnectionAbortedError ConnectionAbortedError base=ConnectionError subclass

//py:type ConnectionRefusedError ConnectionRefusedError base=ConnectionError subclass

//py:type ConnectionResetError ConnectionResetError base=ConnectionError subclass

//py:type FileExistsError FileExistsError base=OSError subclass

//py:type FileNotFoundError FileNotFoundError base=OSError subclass

//py:type InterruptedError InterruptedError base=OSError subclass

//py:type IsADirectoryError IsADirectoryError base=OSError subclass

//py:type NotADirectoryError NotADirectoryError base=OSError subclass

//py:type PermissionError PermissionError base=OSError subclass

//py:type ProcessLookupError ProcessLookupError base=OSError subclass

//py:type TimeoutError TimeoutError base=OSError subclass

//py:type ReferenceError ReferenceError base=ExceptionType subclass

//py:type RuntimeError RuntimeError base=ExceptionType subclass

//py:type NotImplementedError NotImplementedError base=RuntimeError subclass

//py:type PythonFinalizationError PythonFinalizationError base=RuntimeError subclass

//py:type RecursionError RecursionError base=RuntimeError subclass

//py:type StopAsyncIteration StopAsyncIteration base=ExceptionType subclass

//py:type StopIteration StopIteration base=ExceptionType subclass solid

//py:type SyntaxError SyntaxError base=ExceptionType subclass solid

//py:type IndentationError IndentationError base=SyntaxError subclass

//py:type TabError TabError base=IndentationError subclass

//py:type IncompleteInputError _IncompleteInputError base=SyntaxError subclass

//py:type SystemError SystemError base=ExceptionType subclass

//py:type TypeError TypeError base=ExceptionType subclass

//py:type ValueError ValueError base=ExceptionType subclass

//py:type UnicodeError UnicodeError base=ValueError subclass

//py:type UnicodeDecodeError UnicodeDecodeError base=UnicodeError subclass solid

//py:type UnicodeEncodeError UnicodeEncodeError base=UnicodeError subclass solid

//py:type UnicodeTranslateError UnicodeTranslateError base=UnicodeError subclass solid

//py:type Warning Warning base=ExceptionType subclass

//py:type BytesWarning BytesWarning base=Warning subclass

//py:type DeprecationWarning DeprecationWarning base=Warning subclass

//py:type EncodingWarning EncodingWarning base=Warning subclass

//py:type FutureWarning FutureWarning base=Warning subclass

//py:type ImportWarning ImportWarning base=Warning subclass

//py:type PendingDeprecationWarning PendingDeprecationWarning base=Warning subclass

//py:type ResourceWarning ResourceWarning base=Warning subclass

//py:type RuntimeWarning RuntimeWarning base=Warning subclass

//py:type SyntaxWarning SyntaxWarning base=Warning subclass

//py:type UnicodeWarning UnicodeWarning base=Warning subclass

//py:type UserWarning UserWarning base=Warning subclass
