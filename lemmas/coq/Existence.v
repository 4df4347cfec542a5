(* A continuous function attains its minimum on F. So a best comparator exists, and so does each projection.
   No axiom of choice is used: the minimiser's coordinates are found one by one, as least upper bounds. *)

From Coq Require Import Reals Lra Lia Classical_Prop.
From Proofcheck Require Import Plain.
Open Scope R_scope.

Definition update {A} (f : nat -> A) n a k := if Nat.eq_dec k n then a else f k.

Lemma update_here {A} f n (a : A) : update f n a n = a.
Proof. unfold update. now destruct Nat.eq_dec. Qed.

Lemma update_elsewhere {A} f n (a : A) k : k <> n -> update f n a k = f k.
Proof. unfold update. now destruct Nat.eq_dec. Qed.

Lemma below_both a c : 0 < a -> 0 < c -> exists e, 0 < e /\ e <= a /\ e <= c.
Proof. intros. destruct (Rle_or_lt a c); [exists a | exists c]; lra. Qed.

Lemma between a c : Rabs a <= c -> - c <= a <= c.
Proof. unfold Rabs. destruct Rcase_abs; lra. Qed.

Section Minimum.
  Context {P : problem} (valid : admissible) (shut : closed) (start : vector) (inside : F start) (f : vector -> R).

  (* p does as well as the rival, and its first n coordinates are within delta of z's. *)
  Definition contender n (z : vector) delta rival p :=
    F p /\ f p <= f rival /\ forall i, (1 <= i <= n)%nat -> Rabs (p i - z i) < delta.

  (* For every delta and every rival, some contender has the property. *)
  Definition always n z (property : vector -> Prop) :=
    forall delta rival, 0 < delta -> F rival -> exists p, contender n z delta rival p /\ property p.

  Definition promising n z := always n z (fun _ => True).

  (* Of two demands, one can make a third that is as strict as both. *)
  Lemma stricter n z delta delta' rival rival' : 0 < delta -> 0 < delta' -> F rival -> F rival' ->
    exists e best, 0 < e /\ F best /\
      forall p, contender n z e best p -> contender n z delta rival p /\ contender n z delta' rival' p.
  Proof.
    intros. destruct (below_both delta delta') as (e & ? & ? & ?); trivial.
    assert (exists best, F best /\ f best <= f rival /\ f best <= f rival') as (best & ? & ? & ?).
    { destruct (Rle_or_lt (f rival) (f rival')); [exists rival | exists rival']; split; trivial; lra. }
    exists e, best. do 2 (split; trivial). intros p (? & ? & near).
    repeat split; trivial; try lra; intros i ?%near; lra.
  Qed.

  (* The next coordinate is the largest that contenders can always reach. *)
  Lemma next_coordinate n z : coordinate (S n) -> promising n z -> exists c, promising (S n) (update z (S n) c).
  Proof.
    intros next so_far. set (reached a := always n z (fun p => a <= p (S n))).
    assert (width : forall p, F p -> - D <= p (S n) - start (S n) <= D) by (intros; now apply between, valid).
    destruct (completeness reached) as (c & upper & least).
    - exists (start (S n) + D). intros a H. destruct (H 1 start Rlt_0_1 inside) as (p & [?%width _] & ?). lra.
    - exists (start (S n) - D). intros delta rival ? ?. destruct (so_far delta rival) as (p & good & _); trivial.
      exists p. split; trivial. destruct good as [?%width _]. lra.
    - exists c. intros delta rival ? ?. apply NNPP. intro none.
      (* If no contender came near c, those that pass c - delta would pass c + delta. *)
      enough (c <= c - delta) by lra. apply least. intros a reaches. apply Rnot_lt_le. intro.
      enough (c + delta <= c) by lra. apply upper. intros delta' rival' ? ?.
      destruct (stricter n z delta delta' rival rival') as (e & best & ? & ? & both); trivial.
      destruct (reaches e best) as (p & [(? & ? & near) ?]%both & ?); trivial.
      exists p. split; trivial. apply Rnot_lt_le. intro. apply none. exists p. repeat split; trivial.
      intros i ?. unfold update. destruct Nat.eq_dec as [-> |]; [apply Rabs_def1; lra | apply near; lia].
  Qed.

  Lemma all_coordinates n : (n <= d)%nat -> exists z, promising n z.
  Proof.
    induction n as [| n earlier]; intro.
    - exists start. intros delta rival ? ?. exists rival. repeat split; trivial; [lra | lia].
    - destruct earlier as [z ?]; [lia |]. destruct (next_coordinate n z); eauto. unfold coordinate. lia.
  Qed.

  Lemma minimum : continuous f -> exists z, minimises f z.
  Proof.
    intro smooth. destruct (all_coordinates d) as [z found]; trivial.
    assert (Z : F z).
    { apply shut. intros delta ?. destruct (found delta start) as (p & (? & _ & ?) & _); eauto. }
    exists z. split; trivial. intros rival ?. apply Rnot_lt_le. intro.
    destruct (smooth z Z (f z - f rival)) as (delta & ? & near); [lra |].
    destruct (found delta rival) as (p & (? & ? & ?%near%Rabs_def2) & _); trivial. lra.
  Qed.
End Minimum.

Lemma continuous_sum {P : problem} n (f : nat -> vector -> R) :
  (forall k, (1 <= k <= n)%nat -> continuous (f k)) -> continuous (fun p => sum n (fun k => f k p)).
Proof.
  induction n as [| n earlier]; intros each z Z e ?; cbn [sum].
  - exists 1. split; [lra |]. intros. apply Rabs_def1; lra.
  - destruct (earlier ltac:(intros; apply each; lia) z Z (e / 2)) as (d1 & ? & rest); [lra |].
    destruct (each (S n) ltac:(lia) z Z (e / 2)) as (d2 & ? & last); [lra |].
    destruct (below_both d1 d2) as (delta & ? & ? & ?); trivial. exists delta. split; trivial. intros p inside near.
    assert (within d1 p z /\ within d2 p z) as [?%rest%Rabs_def2 ?%last%Rabs_def2]; trivial.
    + split; intros i ?%near; lra.
    + apply Rabs_def1; lra.
Qed.

Lemma continuous_separable {P : problem} (h : nat -> R -> R) :
  (forall i, continuity (h i)) -> continuous (fun p => sum d (fun i => h i (p i))).
Proof.
  intro smooth. apply (continuous_sum d (fun i p => h i (p i))). intros i ? z _ e positive.
  destruct (smooth i (z i) e positive) as (delta & ? & near). exists delta. split; trivial. intros p _ close.
  destruct (Req_dec (z i) (p i)) as [-> |]; [apply Rabs_def1; lra |].
  apply near. repeat split; trivial. now apply close.
Qed.

Theorem best_comparator_exists : Plain.best_comparator_exists.
Proof. intros P rule start (valid & shut & losses) inside. eapply minimum, continuous_sum, losses; eauto. Qed.

Section Run.
  Context {P : problem} (rule : nat -> vector -> vector) (posed : well_posed rule).
  Context (start comparator : vector) (inside : F start) (allowed : F comparator).

  Definition along path : run := {| g t := rule t (path t); x := path; u := comparator |}.

  Lemma causal path path' t : (forall s, (s <= t)%nat -> path s = path' s) ->
    @distance P (along path) t = @distance P (along path') t.
  Proof.
    intro same.
    assert (@m P (along path) t = @m P (along path') t /\ @v P (along path) t = @v P (along path') t /\
            @vhat P (along path) t = @vhat P (along path') t) as (M & _ & H).
    { induction t as [| t earlier]; [now repeat split |]. destruct earlier as (M & V & H); [auto |].
      change (@m P ?r (S t)) with (fun i => b (S t) * @m P r t i + (1 - b (S t)) * @g r (S t) i).
      change (@vhat P ?r (S t)) with (fun i => Rmax (@vhat P r t i) (@v P r (S t) i)).
      change (@v P ?r (S t)) with (fun i => beta2 * @v P r t i + (1 - beta2) * @g r (S t) i ^ 2).
      cbn [g along]. now rewrite M, V, H, same. }
    unfold distance, step, q. cbn [x along]. now rewrite M, H, same.
  Qed.

  Lemma first_rounds n : exists path, path 1%nat = start /\
    forall t, (1 <= t <= n)%nat -> minimises (@distance P (along path) t) (path (S t)).
  Proof.
    destruct posed as (valid & shut & _). induction n as [| n (path & first & earlier)].
    - exists (fun _ => start). split; trivial. lia.
    - destruct (minimum valid shut start inside (@distance P (along path) (S n))) as [z nearest].
      { apply (continuous_separable (fun i a => _ * (a - _) ^ 2)). intro.
        apply continuity_scal, (continuity_comp (fun a => a - _) (fun a => a ^ 2)); [| reg].
        apply continuity_minus; [reg | now apply continuity_const]. }
      exists (update path (S (S n)) z). split; [now rewrite update_elsewhere |]. intros t ?.
      rewrite (causal _ path) by (intros; apply update_elsewhere; lia).
      destruct (Nat.eq_dec t (S n)) as [-> |]; [now rewrite update_here |].
      rewrite update_elsewhere by lia. apply earlier. lia.
  Qed.

  Lemma run_against : exists r : run, follows rule start /\ u = comparator.
  Proof.
    destruct (first_rounds T) as (path & first & steps), posed as (valid & _ & losses).
    exists (along path). do 2 (split; auto). split; cbn [g x u along]; trivial.
    - now rewrite first.
    - intros t due. apply losses; trivial. destruct due, t as [| [| t]]; [lia | now rewrite first | apply steps; lia].
  Qed.
End Run.

Theorem run_exists : Plain.run_exists.
Proof. intros P rule start posed inside. destruct (run_against rule posed start start) as (r & ? & _); eauto. Qed.
