module github.com/pitu/pitu

go 1.26.0
