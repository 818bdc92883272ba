"""From values to terms: views, their steps, the plan and the stream."""
