// Package peers holds no code, only the tests and benchmarks that set the parser
// beside other terminals. They live apart so that programs which import the
// parser do not inherit those dependencies.
package peers
