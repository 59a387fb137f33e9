package store

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// Index makes a ticket's key, title, texts and artifacts searchable.
func (s *Store) Index(r flow.Record) error {
	texts := append([]string{r.Body, r.Spec}, r.Labels...)
	for _, name := range slices.Sorted(maps.Keys(r.Artifacts)) {
		// Drafts and ballots would only repeat the document that came of them.
		if strings.Contains(name, "."+flow.Draft) || strings.Contains(name, "."+flow.Vote) {
			continue
		}
		var document any
		if err := json.Unmarshal(r.Artifacts[name].Body, &document); err != nil {
			return err
		}
		texts = prose(document, texts)
	}
	// Of all paths, only the planned ones: a report can list thousands.
	if qualified := artifact.Get[artifact.Qualification](r.Artifacts, flow.Qualify); qualified != nil {
		for _, file := range qualified.Files {
			texts = append(texts, file.Path)
		}
	}
	for _, bead := range r.Beads() {
		texts = append(texts, bead.Files...)
	}
	// The index holds runs of three characters. The padding makes the last two begin a run as well.
	const padding = "\n\n"
	return s.writer.Exec("INSERT OR REPLACE INTO search (rowid, title, text) VALUES (?, ?, ?)",
		r.ID, r.Key+" "+r.Title+padding, strings.Join(ticket.Distinct(texts, strings.TrimSpace), "\n")+padding).Error
}

// prose collects a document's sentences, leaving out single words such as hashes and statuses.
func prose(value any, texts []string) []string {
	switch value := value.(type) {
	case string:
		if strings.ContainsFunc(value, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf }) {
			texts = append(texts, value)
		}
	case []any:
		for _, item := range value {
			texts = prose(item, texts)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			texts = prose(value[key], texts)
		}
	}
	return texts
}

// Match is a ticket that a search found. Excerpt is empty when its title matched.
type Match struct {
	Ticket  *ticket.Ticket
	Excerpt string
}

// Search finds the tickets that hold every word: the one with that key, then title matches, then the rest, newest first.
func (s *Store) Search(projectIDs []int64, text string, limit int) ([]Match, error) {
	words := strings.Fields(ticket.OneLine(text))
	if len(words) == 0 {
		return nil, nil
	}
	var matches []Match
	if exact, err := s.Ticket(text); err == nil && slices.Contains(projectIDs, exact.ProjectID) {
		matches = append(matches, Match{Ticket: exact})
	}
	for _, inTitle := range []bool{true, false} {
		if len(matches) >= limit {
			break
		}
		more, err := s.matching(projectIDs, words, inTitle, limit)
		if err != nil {
			return nil, err
		}
		for _, match := range more {
			if !slices.ContainsFunc(matches, func(known Match) bool { return known.Ticket.ID == match.Ticket.ID }) {
				matches = append(matches, match)
			}
		}
	}
	return matches[:min(len(matches), limit)], nil
}

func (s *Store) matching(projectIDs []int64, words []string, inTitle bool, limit int) ([]Match, error) {
	query := s.reader.Table("search").Select("search.rowid AS id, text").Joins("CROSS JOIN tickets ON tickets.id = search.rowid").
		Where("project_id IN ?", projectIDs).Order("search.rowid DESC").Limit(limit)
	scope, scanned := "", "(title || ' ' || text)"
	if inTitle {
		scope, scanned = "title : ", "title"
	}
	// Beside a long word, the plus keeps SQLite from running the whole match once for each listed row.
	among := "search.rowid IN ?"
	if slices.ContainsFunc(words, indexed) {
		among = "+" + among
	}
	var phrases []string
	for _, word := range words {
		if indexed(word) {
			phrases = append(phrases, scope+`"`+strings.ReplaceAll(word, `"`, `""`)+`"`)
			continue
		}
		// A word too short for the index is scanned for. That soon finds enough, unless the word is rare.
		query = query.Where(scanned+` LIKE ? ESCAPE '\'`, "%"+strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`).Replace(word)+"%")
		if ids, rare, err := s.holders(word); err != nil || rare && len(ids) == 0 {
			return nil, err
		} else if rare {
			query = query.Where(among, ids)
		}
	}
	if len(phrases) > 0 {
		query = query.Where("search MATCH ?", strings.Join(phrases, " AND "))
	}
	var rows []struct {
		ID   int64
		Text string
	}
	if err := query.Scan(&rows).Error; err != nil {
		return nil, err
	}
	texts := map[int64]string{}
	for _, row := range rows {
		texts[row.ID] = row.Text
	}
	found, err := tickets(s.reader.Select(cardColumns).Where("id IN ?", slices.Collect(maps.Keys(texts))).Order("id DESC"))
	matches := make([]Match, len(found))
	for i, t := range found {
		matches[i].Ticket = t
		if !inTitle {
			matches[i].Excerpt = excerpt(texts[t.ID], words)
		}
	}
	return matches, err
}

func indexed(word string) bool { return utf8.RuneCountInString(word) >= 3 }

// holders lists the tickets in which a run begins with a short word, if the word is rare.
func (s *Store) holders(word string) (ids []int64, rare bool, err error) {
	const common = 1000
	lower := strings.ToLower(word)
	if lower != strings.ToLower(strings.ToUpper(word)) {
		return nil, false, nil // such as a final sigma, which the index spells its own way
	}
	err = s.reader.Raw("SELECT doc FROM search_runs WHERE term >= ? AND term <= ? LIMIT ?",
		lower, lower+strings.Repeat(string(utf8.MaxRune), 2), common).Scan(&ids).Error
	return ids, len(ids) < common, err
}

func excerpt(text string, words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = regexp.QuoteMeta(word)
	}
	at := regexp.MustCompile("(?i)" + strings.Join(quoted, "|")).FindStringIndex(text)
	if at == nil {
		return ""
	}
	before := []rune(text[strings.LastIndexByte(text[:at[0]], '\n')+1 : at[0]])
	if len(before) > 30 {
		before = append([]rune("…"), before[len(before)-30:]...)
	}
	line, _, _ := strings.Cut(text[at[0]:], "\n")
	return ticket.Shorten(string(before)+line, 120)
}

// Mentions reports whether any ticket's texts hold the string.
func (s *Store) Mentions(text string) (found bool, err error) {
	err = s.reader.Raw("SELECT EXISTS (SELECT 1 FROM tickets WHERE instr(body, @text) OR instr(spec, @text))", map[string]any{"text": text}).Scan(&found).Error
	return found, err
}
