"""The layers that painters share: values, marks, rules, highlights, sums and the heat map."""
