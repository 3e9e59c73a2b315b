package stepper

type recordedFrame struct{}
