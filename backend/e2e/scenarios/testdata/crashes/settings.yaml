council: [{agent: sim, model: b}]
council_grace: 1m
