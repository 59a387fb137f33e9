// Command ropewalk-types writes the front end's types from api.Service. Run it from the repository's root.
package main

import (
	"log"
	"os"
	"reflect"

	"ropewalk/backend/api"
)

const output = "frontend/src/api/generated.ts"

func main() {
	if err := os.WriteFile(output, []byte(generate(reflect.TypeFor[api.Service]())), 0o600); err != nil {
		log.Fatal(err)
	}
}
