.PHONY: run site dev

run: site
	@npm --prefix web run --silent serve

site: web/node_modules
	npm --prefix web run --silent build

dev: web/node_modules
	npm --prefix web run --silent dev

web/node_modules: web/package-lock.json
	npm --prefix web ci
	@touch $@
