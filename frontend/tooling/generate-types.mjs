// Writes src/api/schema.d.ts from the agent's OpenAPI document. With --check it only compares.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import openapiTS, { astToString } from "openapi-typescript";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
const target = join(checkout, "frontend", "src", "api", "schema.d.ts");
const inVenv = ["bin/python", "Scripts/python.exe"].map((path) => join(checkout, ".venv", path));
const python = process.env.PYTHON ?? inVenv.find(existsSync) ?? "python";

const document = execFileSync(python, ["-m", "kreo.api.schema"], {
  cwd: checkout,
  encoding: "utf-8",
});
// A field with a default may be left out of a request. Responses list theirs as required.
const types = astToString(await openapiTS(JSON.parse(document), { defaultNonNullable: false }));
const text = `// Written by \`npm run generate\`. Don't edit it.\n${types}`;

if (!process.argv.includes("--check")) writeFileSync(target, text);
else if (readFileSync(target, "utf-8") !== text) {
  console.error("src/api/schema.d.ts is stale. Run `npm run generate` in frontend/.");
  process.exitCode = 1;
}
