"""What the pages of every game share: form controls, responses, links and SVG geometry."""
