package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhy/kubewhy/core/internal/clients"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/prose"
)

// disagreeingClients compares each client with the lead, and names the first rule that parts them.
func disagreeingClients(f *Facts) []model.Finding {
	concerned := f.concerned()
	if len(concerned) == 0 {
		return nil
	}
	lead := f.lead()
	if !slices.Contains(concerned, lead) {
		lead = concerned[0]
	}
	type parting struct{ result, rule string }
	var groups clientGroups[parting]
	for _, o := range concerned {
		// An aliased provider is there to reach another cluster.
		if providerAlias(o) == providerAlias(lead) && endsElsewhere(o, lead) {
			groups.add(parting{destination(o, lead), partingRule(o, lead)}, o)
		}
	}
	return groups.findings(func(p parting, affected []*clients.Outcome) model.Finding {
		o := affected[0]
		one, many, rest := "connects", "connect", p.result
		if !o.OK {
			one, many = "fails", "fail"
		}
		leadVerb := map[bool]string{true: "connects", false: "fails"}[lead.OK]
		message := fmt.Sprintf("%s%s, where %s %s%s.", clientsDo(affected, one, many), rest, lead.Name, leadVerb, leadDestination(lead, o))
		if p.rule != "" {
			subject := prose.Sentence(o.Name)
			if !strings.HasSuffix(clientsDo(affected, one, many), one) {
				subject = "Each"
			}
			message += " " + subject + strings.TrimPrefix(p.rule, "It")
		}
		origin := o.ErrorOrigin
		if o.OK {
			origin = o.Cell(partingTopic(o, lead)).Origin
		}
		return model.Finding{Code: "clients-disagree", Severity: model.SeverityInfo, Message: message, Origin: origin}
	})
}

func providerAlias(o *clients.Outcome) string {
	_, alias, _ := strings.Cut(o.ID, ":")
	return alias
}

func differOn(topic model.Topic, a, b *clients.Outcome) bool {
	return a.Cell(topic).Group != b.Cell(topic).Group
}

func endsElsewhere(a, b *clients.Outcome) bool {
	if !a.OK || !b.OK {
		return a.OK != b.OK
	}
	return !a.Server.Unknown && !b.Server.Unknown && (differOn(model.TopicServer, a, b) || differOn(model.TopicIdentity, a, b))
}

// destination says as much of where a client ends up as tells it from another.
func destination(o, other *clients.Outcome) string {
	switch {
	case !o.OK:
		return " with " + prose.Code(o.Error)
	case o.Server.Unknown:
		return " to a server that is not known here"
	case other.OK && !differOn(model.TopicServer, o, other):
		return " as " + prose.Code(o.Cell(model.TopicIdentity).Text)
	}
	return " to " + showServer(o.Server)
}

func leadDestination(lead, other *clients.Outcome) string {
	if !lead.OK {
		return ""
	}
	return destination(lead, other)
}

// partingTopic is the first topic on which two clients differ, or at which one of them stops.
func partingTopic(a, b *clients.Outcome) model.Topic {
	for _, topic := range clients.Topics {
		stops := !a.OK && a.Problem.Topic == topic || !b.OK && b.Problem.Topic == topic
		if stops || differOn(topic, a, b) && (topic != model.TopicServer || a.OK == b.OK) {
			return topic
		}
	}
	return model.TopicServer
}

func partingRule(o, lead *clients.Outcome) string {
	if rule := o.Rules[partingTopic(o, lead)]; strings.HasPrefix(rule, "It ") {
		return rule
	}
	return ""
}
