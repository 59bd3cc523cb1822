// Starts Swagger UI on the API's docs page.

const settings = JSON.parse(document.getElementById("swagger-settings").textContent);

// Swagger UI copies a schema into every place that refers to it. Every kind of effect refers to `Conditions`, so opening
// `/calc` would copy it over a hundred times, which takes seconds. The page shows it once, at its foot.
const CONDITIONS = "#/components/schemas/Conditions";
const POINTER = { type: "object", description: "See `Conditions`, under **Schemas** at the foot of this page." };

function withoutRepeatedConditions(response) {
  if (response.ok && response.obj?.openapi) {
    response.text = JSON.stringify(response.obj, (key, value) => (value?.$ref === CONDITIONS ? POINTER : value));
  }
  return response;
}

SwaggerUIBundle({ ...settings, dom_id: "#swagger-ui", responseInterceptor: withoutRepeatedConditions });
